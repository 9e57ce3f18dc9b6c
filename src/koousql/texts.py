"""A list of strings or a data frame as a file that can be loaded."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from koousql.errors import InputError


@contextmanager
def as_file(texts: Iterable[str] | Any) -> Iterator[Path]:
    """Each string, or each row of anything that converts to Arrow, becomes a document."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        if hasattr(texts, "columns"):
            table = pa.table(texts)
        else:
            table = pa.table(
                {"text": pa.array([texts] if isinstance(texts, str) else texts, pa.large_string())}
            )
    except (pa.ArrowException, TypeError, ValueError) as error:
        raise InputError(
            f"the texts cannot be read: {error}", "Give a list of strings, or a data frame."
        ) from None
    with tempfile.TemporaryDirectory(prefix="koousql-") as folder:
        pq.write_table(table, path := Path(folder, "texts.parquet"))
        yield path
