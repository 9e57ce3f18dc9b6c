"""The rule files: shipped here, and replaced one by one from a folder of the user's."""

from collections.abc import Sequence
from pathlib import Path

from koousql import inputs
from koousql.errors import InputError
from koousql.files.options import ReadOptions
from koousql.files.sheets import Row, fold, read_sheet
from koousql.files.source import Source
from koousql.model import PathLike

SHIPPED = Path(__file__).parent
WORD_CONDITIONS = ("pos", "form", "lemma", "surface")
PHRASE_COLUMNS = ("trigger", "spellings", "words", "unless_after", "unless_before")
_ROLES = ("adverb", "particle", "response")

Rule = dict[str, str]


def counting_rules(tagset: str, folder: PathLike | None) -> dict[str, list[Rule]]:
    """The word rules and phrases for a tag set, or none if it has no rules."""
    words = find(f"words-{tagset}.csv", folder)
    if words is None:
        return {"words": [], "phrases": []}
    word_rules = read(words, ["role"], WORD_CONDITIONS)
    for line, rule in word_rules:
        rule["role"] = fold(rule["role"])
        if rule["role"] not in _ROLES:
            raise words.error(line, f'"{rule["role"]}" is not a role.', f"Use one of: {', '.join(_ROLES)}.")
    phrases = read(require("phrases.csv", folder), PHRASE_COLUMNS[:2], PHRASE_COLUMNS[2:])
    return {"words": [row.cells for row in word_rules], "phrases": [row.cells for row in phrases]}


def find(name: str, folder: PathLike | None) -> Source | None:
    if folder is not None and not any((Path(folder) / file.name).exists() for file in SHIPPED.glob("*.csv")):
        raise InputError.at(
            folder, None, "is not a folder of rule files.", "Make one with `koousql rules FOLDER`."
        )
    inputs.note_files(Path(folder, file.name) for file in SHIPPED.glob("*.csv") if folder is not None)
    paths = (Path(place) / name for place in (folder, SHIPPED) if place is not None)
    return next((_source(path) for path in paths if path.exists()), None)


def require(name: str, folder: PathLike | None) -> Source:
    return find(name, folder) or _source(SHIPPED / name)


def is_shipped(source: Source) -> bool:
    return source.path.parent == SHIPPED


def _source(path: Path) -> Source:
    return Source.of(path, ReadOptions(encoding="utf-8") if path.parent == SHIPPED else None)


def read(source: Source, required: Sequence[str], optional: Sequence[str]) -> list[Row]:
    """A rule file's rows, with only these columns and single spaces between alternatives."""
    columns = [*required, *optional]
    rows = read_sheet(source, dict.fromkeys(columns, ()), required).rows
    return [
        Row(line, {name: " ".join(cells.get(name, "").split()) for name in columns}) for line, cells in rows
    ]


def copy_rules(folder: PathLike) -> list[Path]:
    """Copy the shipped rule files for editing. A file that is already there is kept."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    copied = []
    for shipped in sorted(SHIPPED.glob("*.csv")):
        if not (target := Path(folder) / shipped.name).exists():
            # With the mark, Excel opens it as UTF-8.
            target.write_text(shipped.read_text("utf-8"), "utf-8-sig")
            copied.append(target)
    return copied
