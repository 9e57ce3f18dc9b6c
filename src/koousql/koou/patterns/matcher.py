"""A pattern's matches in one corpus, as a relation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from koousql.database import Query
from koousql.db.relations import Relation, relation, rows, union
from koousql.errors import DatabaseError, UsageError
from koousql.koou.patterns import tree
from koousql.koou.patterns.symbols import Alphabet, Kind
from koousql.koou.patterns.texts import Spellings, cuts_of, stretches_of, with_spellings
from koousql.koou.patterns.tree import Among, Choice, Like, Named, Part, Pattern, Test, Text

_FEW_IDS = 4  # up to here, a look for each id is quicker than a join
_SAMPLED_SENTENCES = 2000
_COMMON = 400  # uses in that sample, past which narrowing the sentences does not pay
_MOST_KINDS = 5000
_LONGEST_REGEX = 200_000


@dataclass(frozen=True)
class Matcher:
    corpus_id: int
    pattern: Pattern  # with its texts as words
    alphabet: Alphabet
    symbols: Relation  # of the word types that pass any test
    rarest: frozenset[int] | None  # the kinds of word by which sentences are narrowed
    lacking: list[Like | Among | Named]  # the typed tests that no word passes

    def matches(self, labels: Sequence[str] = (), sentences: Relation | None = None) -> Relation:
        """Each of `labels` adds the ids of its words, as label_1 and so on."""
        whole = self.pattern.whole
        captures = []
        for label in labels:
            regex = self.alphabet.regex(whole, label)
            groups = [f"g{number}" for number in range(regex.count("(") - regex.count("(?"))]
            captures.append({"regex": f"^{regex}$", "groups": groups})
        return relation(
            "koou/patterns/matches",
            corpus_id=self.corpus_id,
            sentences=_sentences_for([self], sentences),
            symbols=self.symbols,
            other=self.alphabet.symbols[0],
            regex=self.alphabet.regex(whole),
            labels=tuple(captures),
        )

    def why_lacking(self, query: Query, test: Like | Among | Named, corpus: str) -> UsageError:
        if isinstance(test, Named):
            what, value, columns = "part of speech or word", test.name, ["pos", "conjugation_form", "lemma"]
        else:
            what, columns = test.column, [test.column]
            value = test.regex if isinstance(test, Like) else test.values[0]
        near = relation(
            "checks/near_values",
            corpus_id=self.corpus_id,
            columns=tuple(columns),
            value=value.replace(".*", ""),
            in_parts=isinstance(test, Named),
        )
        remedy = f"The nearest: {', '.join(query.values(near))}."
        if columns == ["pos"]:
            remedy += " A name alone, as in [動詞], takes all its subtypes."
        return tree.fault(self.pattern.typed, test.at, f'corpus "{corpus}" has no {what} "{value}".', remedy)


def matcher_of(
    query: Query,
    corpus_id: int,
    pattern: Pattern,
    triggers: Mapping[str, Spellings],
    lemmas: Mapping[str, str],
) -> Matcher:
    """Tries the pattern's tests on the vocabulary.

    `triggers` are those that its texts name, and `lemmas` what the dictionary makes of its bare names.
    """
    whole = with_spellings(pattern.whole, triggers)
    tests = tree.simple_tests(whole)
    tested = relation(
        "koou/patterns/tested_words",
        corpus_id=corpus_id,
        tests=tuple(_on_columns(query, corpus_id, pattern, tests, lemmas)),
        pieces=sorted({piece for text in tree.texts_of(whole) for piece in stretches_of(text)}),
    ).kept()
    found = relation(
        "koou/patterns/kinds", corpus_id=corpus_id, tested=tested, sentences=_SAMPLED_SENTENCES, ids=_FEW_IDS
    )
    kinds = [Kind("0" * len(tests), "", "", 0, 0, []), *(Kind(**row) for row in query.records(found))]
    if len(kinds) > _MOST_KINDS:
        raise UsageError(f"the pattern tells over {_MOST_KINDS:,} kinds of word apart.", "Use fewer tests.")

    whole = tree.rewritten(
        whole, lambda part: _as_words(part.text, kinds) if isinstance(part, Text) else part
    )
    alphabet = Alphabet(whole, kinds, {test: place for place, test in enumerate(tests)})
    if len(alphabet.regex(whole)) + tree.size_of(whole) > _LONGEST_REGEX:
        raise UsageError(
            "the pattern's texts can be cut into words in too many ways.", "Use fewer or shorter ones."
        )
    rarest = alphabet.rarest(whole)
    if rarest and sum(kinds[each].sampled_uses for each in rarest) > _COMMON:
        rarest = None
    records = [
        {**kind._asdict(), "symbol": symbol, "is_rarest": place in (rarest or ())}
        for place, (kind, symbol) in enumerate(zip(kinds, alphabet.symbols, strict=True))
    ]
    key = dict.fromkeys(["passed", "surface", "modern_surface"], "text")
    symbols = relation(
        "koou/patterns/symbols",
        tested=tested,
        word_kinds=rows("kinds", records, **key, symbol="text", is_rarest="boolean"),
    )
    lacking = [
        test
        for test in tree.simple_tests(pattern.whole)
        if isinstance(test, Like | Among | Named)
        and all(kind.passed[tests.index(test)] == "0" for kind in kinds)
    ]
    return Matcher(corpus_id, pattern._replace(whole=whole), alphabet, symbols, rarest, lacking)


def as_uses(matchers: Mapping[int, Matcher]) -> Relation:
    """The matches of each, as uses of the trigger with that id. Several share one pass over the corpus."""
    sentences = _sentences_for([*matchers.values()]) if len(matchers) > 1 else None
    return union(
        *(
            relation(
                "koou/patterns/trigger_uses", matches=each.matches(sentences=sentences), trigger_id=number
            )
            for number, each in matchers.items()
        )
    )


def _sentences_for(matchers: Sequence[Matcher], among: Relation | None = None) -> Relation:
    """The sentences in which any of them may match."""
    every = among or relation("koou/patterns/sentences", corpus_id=matchers[0].corpus_id).inlined()
    if any(each.rarest is None for each in matchers):
        return every
    kinds = [each.alphabet.kinds[kind] for each in matchers for kind in each.rarest or ()]
    if sum(kind.types for kind in kinds) <= _FEW_IDS:
        ids = tuple(each for kind in kinds for each in kind.some_ids)
        return relation("koou/patterns/with_ids", sentences=every, ids=ids).kept()
    symbols = union(*(each.symbols for each in matchers))
    return relation("koou/patterns/with_rarest", sentences=every, symbols=symbols).kept()


def _on_columns(
    query: Query, corpus_id: int, pattern: Pattern, tests: Sequence[Test], lemmas: Mapping[str, str]
) -> list[Test]:
    """Says what each bare name means here, and refuses a faulty regular expression."""
    meanings: dict[str, Test] = {}
    if names := [*lemmas, *lemmas.values()]:
        for row in query.records(relation("koou/patterns/meanings", corpus_id=corpus_id, names=names)):
            meanings[row["name"]] = Among(row["column_name"], tuple(row["meant"]))
    for name, lemma in lemmas.items():
        meanings.setdefault(name, meanings.get(lemma, Among("pos", ())))
    for each in tests:
        if isinstance(each, Like):
            try:
                query.records(relation("checks/regex", regex=each.regex))
            except DatabaseError as error:
                problem = (
                    f"this is no regular expression: {str(error).splitlines()[0].partition('Error: ')[2]}"
                )
                raise tree.fault(
                    pattern.typed, each.at, problem, "Put \\ before a mark that stands for itself."
                ) from None
    return [meanings[each.name] if isinstance(each, Named) else each for each in tests]


def _as_words(text: str, kinds: Sequence[Kind]) -> Part:
    written = cuts_of(text, {kind.surface for kind in kinds}, is_modern=False)
    if all(kind.surface == kind.modern_surface for kind in kinds):
        return written
    return Choice((written, cuts_of(text, {kind.modern_surface for kind in kinds}, is_modern=True)))
