"""SQL-backed analytics for Japanese corpora."""

from koousql.corpus import Corpus, load, load_texts, open, open_files, open_texts
from koousql.editing import drop, rename
from koousql.errors import DatabaseError, InputError, KoousqlError, UsageError
from koousql.loading import LoadOptions, LoadSummary
from koousql.queries.entity_correlation import correlate
from koousql.queries.entity_scores import score
from koousql.result import Result
from koousql.version import VERSION as __version__

__all__ = [
    "Corpus",
    "DatabaseError",
    "InputError",
    "KoousqlError",
    "LoadOptions",
    "LoadSummary",
    "Result",
    "UsageError",
    "__version__",
    "correlate",
    "drop",
    "load",
    "load_texts",
    "open",
    "open_files",
    "open_texts",
    "rename",
    "score",
]
