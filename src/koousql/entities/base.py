"""What the entity queries share: choosing labelled corpora, a training set, classes and kinds."""

import tempfile
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from koousql.database import only
from koousql.db.catalog import CorpusRecord
from koousql.db.store import Connection
from koousql.errors import DatabaseError, UsageError, require_at_least, unknown_choice
from koousql.model import DEFAULT_SAMPLE, PAPER_THRESHOLD, PathLike, Paths, listed
from koousql.queries.base import Queries, Query

Choices = str | Sequence[str] | None
Predictions = Paths | Mapping[str, PathLike]  # a file or folder per system, perhaps under its name

_WIDEST_WINDOW = 100
_LARGEST_SAMPLE = 100_000


class EntityQueries(Queries):
    @cached_property
    def _classes(self) -> dict[int, list[str]]:
        """By corpus id, for the corpora that have mentions."""
        classes: dict[int, list[str]] = {}
        with self._query() as query:
            for row in query.look_up("entities/class_names"):
                classes.setdefault(row["corpus_id"], []).append(row["class"])
        return classes

    def _labelled(self, train: str | None = None) -> list[CorpusRecord]:
        """The chosen corpora, or else all that have mentions but for the training set."""
        trained_on = [self._corpus_named(train)] if train else []
        others = [corpus for corpus in self._chosen_or_all() if corpus not in trained_on]
        if not others or (self._chosen and len(others) < len(self._chosen)):
            raise UsageError(
                f'corpus "{train}" cannot be its own training set.', "Choose another with --corpus."
            )
        corpora = self._chosen or [corpus for corpus in others if corpus.corpus_id in self._classes] or others
        for corpus in corpora + trained_on:
            if corpus.corpus_id not in self._classes:
                raise DatabaseError(
                    f'corpus "{corpus.corpus}" has no entity mentions.',
                    "Load labelled text, naming its format if need be: bio, conllu, knp, spans, inline or brat.",
                )
        return corpora

    def _only_labelled(self, train: str | None = None) -> CorpusRecord:
        return only(self._labelled(train))

    def _counting(
        self,
        corpora: Sequence[CorpusRecord],
        train: str | None = None,
        *,
        window: int = 1,
        threshold: float = PAPER_THRESHOLD,
        sample: int = DEFAULT_SAMPLE,
        keep_numbers: bool = False,
    ) -> dict[str, Any]:
        """The parameters of the templates that count words in and around mentions."""
        require_at_least(1, window=window, sample=sample)
        for name, number, most in (("window", window, _WIDEST_WINDOW), ("sample", sample, _LARGEST_SAMPLE)):
            if number > most:
                raise UsageError(f"--{name} must be {most:,} or less, not {number:,}.")
        if not 0 <= threshold <= 1:
            raise UsageError(f"--threshold must be from 0 to 1, not {threshold}.")
        return {
            "corpus_ids": [corpus.corpus_id for corpus in corpora],
            "train_id": self._corpus_named(train).corpus_id if train else None,
            "has_train": bool(train),
            "has_counts": False,
            "window": window,
            "threshold": threshold,
            "sample": sample,
            "mask_numbers": not keep_numbers,
        }

    def _training_notes(self, corpora: Sequence[CorpusRecord], train: str | None) -> list[str]:
        if not train:
            return []
        teacher, notes = self._corpus_named(train), []
        for corpus in corpora:
            if new := sorted({*self._classes[corpus.corpus_id]} - {*self._classes[teacher.corpus_id]}):
                notes.append(f'Classes of "{corpus.corpus}" that "{train}" lacks: {", ".join(new)}.')
            if corpus.dictionary != teacher.dictionary:
                notes.append(f'"{corpus.corpus}" and "{train}" were not split into words in the same way.')
        return notes

    def _chosen_classes(self, corpora: Sequence[CorpusRecord], classes: Choices) -> list[str]:
        known = {name for corpus in corpora for name in self._classes[corpus.corpus_id]}
        return choose("class", classes, [*sorted(known), "ALL"])


@contextmanager
def query_without_corpus() -> Iterator[Query]:
    with tempfile.TemporaryDirectory(prefix="koousql-") as spill, Connection(Path(spill)) as connection:
        yield Query(connection, {})


def choose(what: str, typed: Choices, known: Sequence[str]) -> list[str]:
    """The known names that were typed, in any case."""
    by_folded = {name.casefold(): name for name in known}
    chosen = []
    for name in listed(typed):
        name = unicodedata.normalize("NFC", name).strip()
        if name.casefold() not in by_folded:
            raise unknown_choice(what, name, known)
        chosen.append(name if name in known else by_folded[name.casefold()])
    return list(dict.fromkeys(chosen))
