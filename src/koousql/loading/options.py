"""What a load is told, and what it reports. Light to import: queries need these for --from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

from koousql.errors import UsageError
from koousql.files.options import ReadOptions
from koousql.model import PathLike, counted

_FILES = ("dictionary", "user_dictionary", "labels", "metadata", "rules", "coded")


@dataclass(frozen=True)
class LoadOptions(ReadOptions):
    metadata: PathLike | None = None
    user_dictionary: PathLike | None = None
    dedupe: bool = False
    rules: PathLike | None = None
    threads: int | None = None
    memory: str | None = None
    temp_dir: PathLike | None = None
    shard_characters: int | None = None  # by default shards grow with the load
    cluster: str | None = None
    shard_dir: PathLike | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.cluster) != bool(self.shard_dir):
            raise UsageError(
                "--cluster and --shard-dir go together.",
                "Give the scheduler's address, and a folder that workers share.",
            )

    def as_typed(self) -> list[str]:
        """The options that were given and bear on the corpus's content."""
        names = [each.name for each in fields(ReadOptions)]
        names += ["metadata", "user_dictionary", "dedupe", "rules"]
        given = {name: getattr(self, name) for name in names}
        return typed(given) + ["--no-join-lines"] * (self.join_lines is False)


def typed(options: Mapping[str, object]) -> list[str]:
    """As on a command line, but a file is only named: its path is private."""
    shown = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            shown.append(flag)
        elif value is not None and value is not False:
            shown.append(f"{flag} {Path(str(value)).name if name in _FILES else value}")
    return shown


@dataclass(frozen=True)
class Extras:
    """What a temporary database may go without. They are much of a short text's time."""

    pairs: bool = True
    views: bool = True


@dataclass(frozen=True)
class LoadSummary:
    """What this load added."""

    corpus: str
    database: str
    files: int
    documents: int
    sentences: int
    words: int
    seconds: float
    notes: dict[str, int] = field(default_factory=dict)  # what was skipped or mended, and how often
    read_as: dict[str, int] = field(default_factory=dict)  # files by format and encoding

    def __str__(self) -> str:
        sizes = ((self.documents, "document"), (self.sentences, "sentence"), (self.words, "word"))
        headline = (
            f'Loaded {counted(self.files, "file")} into corpus "{self.corpus}" of {self.database} '
            f"in {self.seconds:.1f} s: {', '.join(counted(*size) for size in sizes)}."
        )
        details = {f"files read as {kind}": count for kind, count in self.read_as.items()} | self.notes
        return "\n".join([headline, *(f"  {note}: {count:,}" for note, count in details.items())])
