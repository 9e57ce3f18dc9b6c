"""The Python API: load files, open a database, and ask."""

import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from koousql import contents, report
from koousql.database import Database
from koousql.db import catalog
from koousql.db.store import Connection
from koousql.editing import require_name
from koousql.entities import clues, conflicts, contrast, correlation, errors, forecast, indices, scores
from koousql.errors import UsageError
from koousql.koou import checking, examples, likeness, measures, profiles
from koousql.koou.evaluation import agreement, pool, precision
from koousql.koou.patterns import collocates, search
from koousql.koou.subcorpora import Expressions
from koousql.loading import LoadOptions, LoadSummary, Progress
from koousql.loading.options import Extras
from koousql.model import PathLike, Paths, listed
from koousql.result import Result
from koousql.texts import as_file


class Corpus(Database):
    """A database opened read-only, with the corpora that queries are about. Close it before a load."""

    loaded: LoadSummary | None = None

    info = contents.info
    schema = contents.schema
    sql = contents.sql
    report = report.report

    classes = indices.classes
    indices = indices.indices
    difficulty = forecast.difficulty
    mentions = clues.mentions
    clues = clues.clues
    conflicts = conflicts.conflicts
    contrast = contrast.contrast
    confusion = errors.confusion
    errors = errors.errors
    scores = scores.scores
    correlation = correlation.correlation

    endings = profiles.endings
    triggers = profiles.triggers
    frequency = profiles.frequency
    compare = profiles.compare
    clusters = likeness.clusters
    correspondence = likeness.correspondence
    check = checking.check
    accuracy = profiles.accuracy
    uses = examples.uses
    sample = examples.sample
    examples = examples.examples
    find = search.find
    collocates = collocates.collocates
    measures = measures.measures
    pool = pool.pool
    unreachable = precision.unreachable
    precision = precision.precision
    overlap = agreement.overlap
    judges = agreement.judges
    agreement = agreement.agreement

    def __init__(
        self, path: Path, names: Sequence[str], cleanup: ExitStack, metadata: PathLike | None = None
    ) -> None:
        with cleanup:
            catalog.require_database(path)
            spill = Path(tempfile.gettempdir(), f"koousql-{os.urandom(8).hex()}")
            connection = cleanup.enter_context(Connection(spill))
            connection.attach(path)
            super().__init__(connection, path, names, metadata)
            self._cleanup = cleanup.pop_all()

    def close(self) -> None:
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        names = [record.corpus for record in self.chosen] or self.corpora
        return f"<koousql.Corpus {', '.join(names)} in {self.path}>"


def load(
    paths: Paths,
    db: PathLike | None = None,
    corpus: str = "main",
    *,
    append: bool = False,
    replace: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> LoadSummary:
    """Load files and folders ("-" is standard input), all or nothing. `options` are `LoadOptions`' fields."""
    from koousql.loading.pipeline import run_load

    if append and replace:
        raise UsageError("--append and --replace contradict each other.", "Give one of them.")
    require_name(corpus)
    return run_load(
        listed(paths),
        catalog.database_path(db),
        corpus,
        "append" if append else "replace" if replace else None,
        LoadOptions(**options),
        progress or _unreported,
        Extras(),
    )


def _unreported(*_: object) -> None:
    pass


def open(
    db: PathLike | None = None, corpus: str | Sequence[str] | None = None, *, metadata: PathLike | None = None
) -> Corpus:
    """Open a database read-only. `corpus` may be left out where there is only one.

    `metadata` is a table whose columns `where` and `group_by` can name, as if it had been given to the load.
    """
    return Corpus(catalog.database_path(db), listed(corpus), ExitStack(), metadata)


def open_files(paths: Paths, *, progress: Progress | None = None, **options: Any) -> Corpus:
    """Load into a temporary database, which is removed on closing. `loaded` tells what went in."""
    return open_temporary(paths, progress, options, Extras())


def open_temporary(
    paths: Paths, progress: Progress | None, options: dict[str, Any], extras: Extras
) -> Corpus:
    """For a caller that knows its query, and so which `extras` it can do without."""
    from koousql.loading.pipeline import run_load

    with ExitStack() as cleanup:
        path = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="koousql-")), "temporary.duckdb")
        summary = run_load(
            listed(paths), path, "main", None, LoadOptions(**options), progress or _unreported, extras
        )
        corpus = Corpus(path, [], cleanup.pop_all())
    corpus.loaded = summary
    return corpus


def check(
    paths: Paths,
    *,
    db: PathLike | None = None,
    corpus: str | None = None,
    counts: bool = False,
    where: Expressions = None,
    group_by: Expressions = None,
    language: str = "en",
    rules: PathLike | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Result:
    """`Corpus.check` for files. With `db` or `corpus`, each finding has a right sentence from there."""
    with ExitStack() as stack:
        examples = stack.enter_context(open(db, corpus)) if db or corpus else None
        texts = stack.enter_context(
            open_temporary(paths, progress, {**options, "rules": rules}, Extras(pairs=False, views=False))
        )
        result = texts.check(
            counts=counts, where=where, group_by=group_by, examples=examples, language=language, rules=rules
        )
    result.notes[:0] = (
        f"{note}: {count:,}" for note, count in (texts.loaded.notes if texts.loaded else {}).items()
    )
    return result


def load_texts(texts: Any, db: PathLike | None = None, corpus: str = "main", **options: Any) -> LoadSummary:
    """`load` for a list of strings, or a data frame with a text column. Each string or row is a document."""
    with as_file(texts) as path:
        return load(path, db, corpus, **options)


def open_texts(texts: Any, **options: Any) -> Corpus:
    """`open_files` for a list of strings or a data frame."""
    with as_file(texts) as path:
        return open_files(path, **options)
