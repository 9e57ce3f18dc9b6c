"""The MeCab dictionary that analyses a corpus, and where its features stand."""

import hashlib
import shlex
import struct
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path

from koousql import inputs
from koousql.errors import InputError, UsageError
from koousql.loading.tokenizing import tuning
from koousql.model import OWN_DICTIONARY, PathLike
from koousql.text.features import IPADIC, UNIDIC_LITE, Layout, fields_of, layout_of

PACKAGES = ("unidic-lite", "ipadic", "unidic")
_HOW_TO_INSTALL = {
    "unidic-lite": "pip install unidic-lite",
    "ipadic": "pip install ipadic",
    "unidic": "pip install unidic && python -m unidic download",
}
_BOTH_IDS = "%phl %phr"
# Of a .dic file: its size in disguise, its kind, the sizes of its connection matrix, and its encoding.
_HEADER = struct.Struct("<I4xI4xII16x32s")
_USER_KIND = 1


@dataclass(frozen=True)
class Dictionary:
    name: str
    version: str
    layout: Layout
    location: str  # one of PACKAGES, or an absolute path
    user_dictionary: str | None = None
    # As MeCab prints them. Where the left id fixes the right one, leaving that out saves a tenth of the time.
    context_ids: str = _BOTH_IDS
    # A copy by tuning.py. It changes no result, so a shard's name leaves it out.
    tuned: Path | None = field(default=None, repr=False)

    @property
    def tagset(self) -> str:
        return self.layout.tagset

    @property
    def folder(self) -> Path:
        """Looked up where MeCab runs: a cluster's workers have folders of their own."""
        return _folder_of(self.location)

    def tuned_in(self, folder: Path) -> Dictionary:
        """Only the two packages whose ids are known are tuned, and a user dictionary needs their own ids."""
        if self.context_ids == _BOTH_IDS:
            return self
        tuning.write_tuned(self.folder, folder)
        return replace(self, tuned=folder)

    def mecab_arguments(self) -> list[str]:
        folder = self.tuned or self.folder
        # Without -r, MeCab would read the machine's own settings. -u takes a row of CSV.
        user = ["-u", '"{}"'.format(self.user_dictionary.replace('"', '""'))] if self.user_dictionary else []
        return ["-r", str(folder / "dicrc"), "-d", str(folder), *user]


def default_dictionary() -> Dictionary:
    import unidic_lite

    return Dictionary("unidic-lite", unidic_lite.VERSION, UNIDIC_LITE, "unidic-lite", context_ids="%phl")


def find_dictionary(name: PathLike | None, user_dictionary: PathLike | None = None) -> Dictionary:
    """`name` is a package's or a folder's. A file's digest stands in for a version that it lacks."""
    if name in (None, OWN_DICTIONARY, "unidic-lite", "unidic_lite"):
        dictionary = default_dictionary()
    elif name == "ipadic":
        dictionary = Dictionary("ipadic", _digest(_folder_of("ipadic")), IPADIC, "ipadic", context_ids="%phl")
    else:
        location = "unidic" if name == "unidic" else str(Path(str(name)).expanduser().resolve())
        folder = Path(location.removesuffix("dicdir"))  # what every Python package calls it
        dictionary = _probed(Dictionary(folder.name, "", IPADIC, location))
    if user_dictionary is None:
        return dictionary
    path = Path(user_dictionary).expanduser().resolve()
    kind, matrix = _read_header(path)
    if kind != _USER_KIND or matrix != _read_header(dictionary.folder / "sys.dic")[1]:
        raise InputError.at(
            user_dictionary,
            None,
            f"is not a user dictionary for {dictionary.name}.",
            "Name the dictionary that it was built for with --dictionary, or build it again.",
        )
    version = f"{dictionary.version} with user dictionary {_digest(path)}"
    return replace(dictionary, version=version, user_dictionary=str(path), context_ids=_BOTH_IDS)


def _folder_of(location: str) -> Path:
    if location not in PACKAGES:
        if not all(Path(location, name).is_file() for name in ("sys.dic", "dicrc")):
            raise UsageError(
                f"{location} is not a MeCab dictionary.",
                f"Name one of {', '.join(PACKAGES)}, or a folder that holds sys.dic and dicrc.",
            )
        return Path(location)
    try:
        folder = Path(import_module(location.replace("-", "_")).DICDIR)
        (folder / "sys.dic").stat()
    except ImportError, AttributeError, OSError:
        raise InputError(
            f"the dictionary {location} is not installed.", f"Install it: {_HOW_TO_INSTALL[location]}"
        ) from None
    return folder


def _probed(dictionary: Dictionary) -> Dictionary:
    """A folder does not state its tag set, so see how it analyses a verb."""
    import fugashi

    folder = dictionary.folder
    _read_header(folder / "sys.dic")
    formats = ["-O", "", "-F", r"%H\n", "-U", r"%H\n", "-E", " "]
    try:
        features = fugashi.GenericTagger(shlex.join([*dictionary.mecab_arguments(), *formats])).parse("走る")
    except RuntimeError:
        raise InputError.at(folder, None, "MeCab cannot open this dictionary.", "Install it again.") from None
    verb = features.split("\n")[0]
    layout = layout_of([fields_of(verb)])
    if layout.word("走る", verb).lemma != "走る":
        raise InputError.at(
            folder,
            None,
            f"its features ({verb}) are not laid out as in UniDic, IPADIC or JUMAN.",
            "Use a dictionary of one of those families.",
        )
    return replace(dictionary, version=_digest(folder), layout=layout)


def _read_header(path: Path) -> tuple[int, tuple[int, int]]:
    """The kind and the matrix's sizes, of a whole dictionary in UTF-8."""
    inputs.note_files([path])
    try:
        with path.open("rb") as file:
            size, kind, left, right, charset = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size))
    except OSError as error:
        raise InputError.at(path, None, f"cannot be read: {error.strerror}.", "Check the name.") from None
    remedy = "Compile it in UTF-8, with fugashi-build-dict or mecab-dict-index."
    if size ^ tuning.SIZE_MASK != path.stat().st_size:
        raise InputError.at(path, None, "is not a whole, compiled MeCab dictionary.", remedy)
    encoding = charset.rstrip(b"\0").decode(errors="replace")
    if encoding.lower() not in ("utf8", "utf-8", "utf_8"):
        raise InputError.at(path, None, f"the dictionary is in {encoding}.", remedy)
    return kind, (left, right)


def _digest(path: Path) -> str:
    with (path / "sys.dic" if path.is_dir() else path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:8]
