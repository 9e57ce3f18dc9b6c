"""Choosing labelled corpora, a training set, classes and kinds."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from koousql.database import Database, only
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import relation
from koousql.errors import DatabaseError, UsageError, unknown_choice
from koousql.model import listed

Choices = str | Sequence[str] | None


@dataclass(frozen=True)
class Labelled:
    """The corpora that a question is about, and their training set if they have one."""

    corpora: Sequence[CorpusRecord]
    train: CorpusRecord | None
    classes: dict[str, list[str]]  # by corpus

    @property
    def ids(self) -> list[int]:
        return [corpus.corpus_id for corpus in self.corpora]

    @property
    def train_id(self) -> int | None:
        return self.train.corpus_id if self.train else None

    @property
    def ids_with_train(self) -> list[int]:
        return [*self.ids, self.train.corpus_id] if self.train else self.ids

    @property
    def only(self) -> CorpusRecord:
        return only(self.corpora)

    @property
    def needless_columns(self) -> tuple[str, ...]:
        return ("corpus",) if len(self.corpora) == 1 else ()

    def choose_classes(self, typed: Choices) -> list[str]:
        known = {name for corpus in self.corpora for name in self.classes[corpus.corpus]}
        return choose("class", typed, [*sorted(known), "ALL"])

    def training_notes(self) -> list[str]:
        if not self.train:
            return []
        train, notes = self.train.corpus, []
        for corpus in self.corpora:
            if new := sorted({*self.classes[corpus.corpus]} - {*self.classes[train]}):
                notes.append(f'Classes of "{corpus.corpus}" that "{train}" lacks: {", ".join(new)}.')
            if corpus.dictionary != self.train.dictionary:
                notes.append(f'"{corpus.corpus}" and "{train}" were not split into words in the same way.')
        return notes


def classes_by_corpus(db: Database) -> dict[str, list[str]]:
    """For the corpora that have mentions."""
    with db.query() as query:
        return {row["corpus"]: row["classes"] for row in query.records(relation("checks/class_names"))}


def labelled(db: Database, train: str | None = None) -> Labelled:
    """The chosen corpora, or else all that have mentions but for the training set."""
    trained_on = [db.corpus_named(train)] if train else []
    others = [corpus for corpus in db.chosen_or_all() if corpus not in trained_on]
    if not others or (db.chosen and len(others) < len(db.chosen)):
        raise UsageError(f'corpus "{train}" cannot be its own training set.', "Choose another with --corpus.")
    classes = classes_by_corpus(db)
    corpora = db.chosen or [corpus for corpus in others if corpus.corpus in classes] or others
    for corpus in corpora + trained_on:
        if corpus.corpus not in classes:
            raise DatabaseError(
                f'corpus "{corpus.corpus}" has no entity mentions.',
                "Load labelled text, naming its format if need be: bio, conllu, knp, spans, inline or brat.",
            )
    return Labelled(corpora, trained_on[0] if train else None, classes)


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
