"""What a load is told, and what it reports. Light to import: queries need these for --from."""

from collections.abc import Callable
from dataclasses import dataclass, field

from koousql.model import PathLike, counted
from koousql.readers.options import ReadOptions

# Called with a phase's name and the fraction of it that is done.
Progress = Callable[[str, float], None]

STORED_MIN_COUNT = 3


@dataclass(frozen=True)
class LoadOptions(ReadOptions):
    metadata: PathLike | None = None
    dictionary: PathLike | None = None
    user_dictionary: PathLike | None = None
    dedupe: bool = False
    rules: PathLike | None = None
    threads: int | None = None
    memory: str | None = None
    temp_dir: PathLike | None = None
    shard_characters: int | None = None  # by default shards grow with the load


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
