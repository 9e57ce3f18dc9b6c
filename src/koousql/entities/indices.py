"""How hard each entity class is, from the corpus alone, and why."""

import unicodedata
from collections.abc import Sequence

from koousql.db.catalog import CorpusRecord
from koousql.entities.base import Choices, EntityQueries, choose
from koousql.errors import UsageError, require_at_least
from koousql.model import DEFAULT_SAMPLE, PAPER_THRESHOLD
from koousql.output import Layout
from koousql.result import Result

CLUE_KINDS = ("character", "bigram", "word", "before", "after")
CONFLICT_KINDS = ("classes", "unlabelled", "repeated", "shared")


class IndexQueries(EntityQueries):
    def classes(self) -> Result:
        """How many mentions each class has, and how many different ones."""
        corpora = self._labelled()
        with self._query(corpus_ids=[corpus.corpus_id for corpus in corpora]) as query:
            return query.result("entities/classes", Layout(hide=_needless(corpora)))

    def indices(
        self,
        *,
        train: str | None = None,
        window: int = 1,
        threshold: float = PAPER_THRESHOLD,
        sample: int = DEFAULT_SAMPLE,
        counts: bool = False,
        keep_numbers: bool = False,
    ) -> Result:
        """Every index of every class. `train` names a corpus; `counts` adds numerators and denominators."""
        corpora = self._labelled(train)
        params = self._counting(
            corpora, train, window=window, threshold=threshold, sample=sample, keep_numbers=keep_numbers
        )
        with self._query(**params) as query:
            query.notes += self._training_notes(corpora, train)
            layout = Layout(
                keep=("corpus", "class", "mentions", "difficulty"), hide=_needless(corpora), figure="indices"
            )
            return query.result("entities/indices", layout, has_counts=counts)

    def difficulty(self, *, train: str | None = None) -> Result:
        """The recommended score of each class, from 0 (easy) to 1, with its reason."""
        corpora = self._labelled(train)
        with self._query(**self._counting(corpora, train)) as query:
            query.notes += self._training_notes(corpora, train)
            if not train:
                query.notes.append(
                    "With no --train, each corpus stands in for its training set: a rough forecast."
                )
            layout = Layout(hide=(*_needless(corpora), "inside", "context", "examples"), figure="indices")
            return query.result("entities/difficulty", layout)

    def clues(
        self,
        classes: Choices = None,
        *,
        kinds: Choices = None,
        top: int = 5,
        window: int = 1,
        keep_numbers: bool = False,
    ) -> Result:
        """What gives each class away. `top` is per class and kind, and 0 means all."""
        require_at_least(0, top=top)
        corpora = self._labelled()
        with self._query(**self._counting(corpora, window=window, keep_numbers=keep_numbers)) as query:
            return query.result(
                "entities/clues",
                Layout(hide=_needless(corpora)),
                classes=self._chosen_classes(corpora, classes),
                kinds=choose("kind of clue", kinds, CLUE_KINDS) or CLUE_KINDS,
                top=top,
            )

    def mentions(
        self,
        classes: Choices = None,
        *,
        clue: str | None = None,
        kinds: Choices = None,
        top: int = 20,
        window: int = 1,
        keep_numbers: bool = False,
    ) -> Result:
        """Mentions in their sentences: all, or those behind a clue. `top` is per class, and 0 means all."""
        require_at_least(0, top=top)
        if kinds and not clue:
            raise UsageError("--kind says what kind the clue is, and there is no --clue.")
        corpora = self._labelled()
        layout = Layout(
            keep=("class", "before", "mention", "after"),
            hide=(*_needless(corpora), "start_offset", "stop_offset"),
            before_key=("before",),
            after_key=("after",),
        )
        with self._query(**self._counting(corpora, window=window, keep_numbers=keep_numbers)) as query:
            result = query.result(
                "entities/mention_examples",
                layout,
                classes=self._chosen_classes(corpora, classes),
                clue="".join(unicodedata.normalize("NFC", clue or "").split()),
                kinds=(choose("kind of clue", kinds, CLUE_KINDS) or CLUE_KINDS) if clue else (),
                top=top,
            )
        if not result:
            result.notes.append(
                "No mention has that clue. Write it as `query clues` does, with # for a number."
            )
        return result

    def conflicts(
        self,
        classes: Choices = None,
        *,
        train: str | None = None,
        kinds: Choices = None,
        top: int = 20,
        by_class: bool = False,
    ) -> Result:
        """Strings and sentences that are labelled in several ways, or repeated. `top` is per kind."""
        require_at_least(0, top=top)
        corpus = self._only_labelled(train)
        chosen_kinds = choose("kind of conflict", kinds, CONFLICT_KINDS)
        if "shared" in chosen_kinds and not train:
            raise UsageError("shared sentences need a training set.", "Name its corpus with --train.")
        with self._query(
            **self._counting([corpus], keep_numbers=True),
            corpus_id=corpus.corpus_id,
            shared_with=self._corpus_named(train).corpus_id if train else None,
            classes=self._chosen_classes([corpus], classes),
        ) as query:
            query.step("string_uses", "entities/string_uses")
            query.step("labelled_sentences", "entities/labelled_sentences")
            if by_class:
                return query.result("entities/conflicts_by_class")
            result = query.result(
                "entities/conflicts", conflict_kinds=chosen_kinds or list(CONFLICT_KINDS), top=top
            )
        if not result:
            result.notes.append("No conflict was found.")
        return result


def _needless(corpora: Sequence[CorpusRecord]) -> tuple[str, ...]:
    return ("corpus",) if len(corpora) == 1 else ()
