"""SQL-backed analytics for Japanese corpora."""

from importlib import import_module
from typing import TYPE_CHECKING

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
    "check",
    "correlate",
    "drop",
    "load",
    "load_texts",
    "open",
    "open_files",
    "open_texts",
    "rename",
    "score",
    "upgrade",
]

if TYPE_CHECKING:
    from koousql.corpus import Corpus, check, load, load_texts, open, open_files, open_texts
    from koousql.editing import drop, rename, upgrade
    from koousql.entities.correlation import correlate
    from koousql.entities.scores import score
    from koousql.errors import DatabaseError, InputError, KoousqlError, UsageError
    from koousql.loading import LoadOptions, LoadSummary
    from koousql.result import Result
else:
    # Imported on first use, so that tokenizer processes load no DuckDB, and the command catches Ctrl-C sooner.
    _HOMES = (
        "errors",
        "loading",
        "corpus",
        "result",
        "editing",
        "entities.scores",
        "entities.correlation",
    )

    def __getattr__(name):
        modules = (import_module(f"koousql.{home}") for home in _HOMES if name in __all__)
        for module in modules:
            if hasattr(module, name):
                return getattr(module, name)
        raise AttributeError(f"module 'koousql' has no attribute {name!r}")

    def __dir__():
        return __all__
