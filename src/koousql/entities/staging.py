"""Labelled text as the indices see it, and what stands in and around its mentions."""

from collections.abc import Sequence

from koousql.db.relations import Relation, Sql, relation, union

Ids = list[int] | Sql


def tokens_of(corpus_ids: Ids) -> Relation:
    return relation("corpus/tokens", sentences=relation("entities/staging/sentences", corpus_ids=corpus_ids))


class Text:
    """The mentions and words of some corpora."""

    def __init__(self, corpus_ids: Ids, *, keep_numbers: bool = False) -> None:
        self.spans = relation("entities/staging/spans", corpus_ids=corpus_ids).kept()
        self.pieces = relation("entities/staging/pieces", tokens=tokens_of(corpus_ids), spans=self.spans)
        self.words = relation(
            "entities/staging/words",
            pieces=self.pieces,
            mask_numbers=Sql("false" if keep_numbers else "true"),
        ).kept()
        self.mention_words = relation(
            "entities/staging/mention_words", spans=self.spans, words=self.words
        ).kept()
        self.phrases = relation("entities/staging/phrases", mention_words=self.mention_words).kept()

    def matches(self, source_id: int, corpus_ids: Ids) -> Relation:
        """Where the strings of one corpus's mentions stand in some corpora."""
        lexicon = relation(
            "entities/staging/lexicon", phrases=self.phrases, source_id=source_id, corpus_ids=corpus_ids
        )
        return relation("entities/staging/matches", words=self.words, lexicon=lexicon.kept())


class Counts:
    """Items of some kinds in and around mentions, their frequencies in the whole text, and the terms of both."""

    def __init__(self, text: Text, kinds: Sequence[str], window: int | Sql) -> None:
        words, inner = text.words, text.mention_words
        context = relation("entities/staging/context_words", words=words, mention_words=inner).kept()
        characters = _items("characters", mention_words=inner)
        neighbours = _items("neighbours", mention_words=inner, context_words=context, window=window).kept()
        vocabulary = _frequencies("words", words=words).kept()
        as_context = _frequencies("neighbours", context_words=context)
        by_kind = {
            "mention": (_items("mentions", phrases=text.phrases), vocabulary),
            "word": (_items("words", mention_words=inner), vocabulary),
            "character": (characters, _frequencies("characters", vocabulary=vocabulary)),
            "bigram": (
                _items("bigrams", characters=characters),
                _frequencies("bigrams", vocabulary=vocabulary, words=words),
            ),
            "before": (neighbours, as_context),
            "after": (neighbours, as_context),
        }
        items, frequencies = (dict.fromkeys(each) for each in zip(*map(by_kind.get, kinds), strict=True))
        self.text, self.kinds, self.neighbours = text, list(kinds), neighbours
        self.items = union(*items)
        self.frequencies = union(*frequencies).named("frequencies").kept()
        # Counted a kind at a time, which takes less memory.
        counts = (
            relation("entities/indices/class_counts", items=each, kinds=self.kinds).kept() for each in items
        )
        self.terms = relation(
            "entities/indices/terms", class_counts=union(*counts), frequencies=self.frequencies, window=window
        ).kept()


def _items(name: str, **arguments: object) -> Relation:
    return relation(f"entities/indices/items/{name}", **arguments)


def _frequencies(name: str, **arguments: object) -> Relation:
    return relation(f"entities/indices/frequencies/{name}", **arguments).named(f"counted_{name}")
