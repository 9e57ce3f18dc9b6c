"""From files to a stored corpus: tokenize into shards, count, then publish in one transaction."""

from koousql.loading.options import LoadOptions, LoadSummary
from koousql.progress import Phase, Progress

__all__ = ["LoadOptions", "LoadSummary", "Phase", "Progress"]
