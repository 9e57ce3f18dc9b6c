"""From the names that a user types to the triggers of a corpus, and their uses."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from koousql.database import Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, Sql, relation, union
from koousql.errors import DatabaseError, InputError, UsageError
from koousql.koou.matching import at_keys, phrase_matches
from koousql.koou.patterns import syntax
from koousql.koou.patterns.matcher import Matcher, as_uses, matcher_of
from koousql.koou.patterns.syntax import LONGEST_TEXT, is_pattern
from koousql.koou.patterns.texts import Spellings
from koousql.koou.patterns.tree import Named, Pattern, Text, simple_tests, texts_of
from koousql.model import first_few, listed

Names = str | Sequence[str] | None
CorpusId = int | Sql  # a stored macro has an expression for it

ADVERBS = ("adverb",)
ALL_KINDS = ("adverb", "particle")
_NOTED_TRIGGERS = 10


@dataclass(frozen=True)
class Found:
    """Some triggers of one corpus. `missing` are the names that have no use there."""

    corpus_id: CorpusId
    is_hits: bool
    triggers: Relation
    phrase_uses: Relation | None = None
    missing: Sequence[str] = ()
    matchers: Mapping[str, Matcher] = field(default_factory=dict)  # of the names that were sought

    def uses(self) -> Relation:
        return relation(
            "koou/triggers/uses",
            corpus_id=self.corpus_id,
            triggers=self.triggers,
            phrase_uses=self.phrase_uses,
        )


def tidy_names(names: Names) -> list[str]:
    """Without repeats, and a word or phrase without white space, which no word holds."""
    tidy = [name if is_pattern(name) else "".join(name.split()) for name in map(syntax.tidy, listed(names))]
    if not all(is_pattern(name) or 0 < len(name) <= LONGEST_TEXT for name in tidy):
        raise UsageError(f"a word or phrase must have 1 to {LONGEST_TEXT} characters.")
    return list(dict.fromkeys(tidy))


def find(query: Query, corpus: CorpusRecord, names: Names, kinds: Sequence[str] = ADVERBS) -> Found:
    """The named triggers, or all of these `kinds`. Sentences are searched only for what is not stored."""
    if not corpus.settings["words"]:
        raise DatabaseError(
            f'corpus "{corpus.corpus}" has the tag set "{corpus.tagset}", for which there are no word rules.',
            "Load its plain text instead, so that the dictionary analyses it.",
        )
    corpus_id, is_hits, typed = corpus.corpus_id, bool(corpus.settings.get("hits")), tidy_names(names)

    def unused(triggers: Relation, sought: Relation | None = None) -> list[str]:
        return query.values(relation("checks/unused_names", triggers=triggers, phrase_uses=sought))

    triggers = named(corpus_id, typed, kinds)
    if not typed or not (unstored := unused(triggers)):
        return Found(corpus_id, is_hits, triggers)
    if lemmas := _stored_lemmas(query, corpus, unstored):
        triggers = named(corpus_id, [lemmas.get(name, name) for name in typed])
    phrases = query.records(relation("koou/triggers/phrases", corpus_id=corpus_id, triggers=triggers))
    matchers = {row["trigger_id"]: _matcher_for_name(query, corpus, row["spelling"]) for row in phrases}
    sought = only_at_keys(corpus_id, as_uses(matchers), is_hits).named("sought").kept() if matchers else None
    by_name = {each.pattern.typed: each for each in matchers.values()}
    return Found(corpus_id, is_hits, triggers, sought, unused(triggers, sought), by_name)


def find_in_all(
    query: Query, corpora: Sequence[CorpusRecord], names: Names, kinds: Sequence[str] = ADVERBS
) -> list[Found]:
    """A name that none of the corpora has is left out, with a note."""
    found = [find(query, corpus, names, kinds) for corpus in corpora]
    typed = tidy_names(names)
    lacking = [name for name in typed if all(name in each.missing for each in found)]
    for name in filter(is_pattern, typed):
        check_lacking(query, corpora[0], [each.matchers[name] for each in found], typed != lacking)
    require_some(query, corpora[0], typed, lacking)
    note = f"Not in the corpus, and left out: {first_few(lacking)}."
    if lacking and note not in query.notes:
        query.notes.append(note)
    return found


def matcher_for(query: Query, corpus: CorpusRecord, pattern: Pattern) -> Matcher:
    """Tells the matcher which of the pattern's texts are triggers, and how else they are spelled."""

    def stored(names: list[str]) -> dict[str, Spellings]:
        found = relation("koou/patterns/spellings", corpus_id=corpus.corpus_id, names=names)
        return {
            row["name"]: Spellings(
                row["lemmas"],
                row["words"],
                [each for each in row["spellings"] if each in phrases or each not in row["words"]],
            )
            for row in (query.records(found) if names else [])
        }

    phrases = {each for phrase in corpus.settings["phrases"] for each in phrase["spellings"].split()}
    triggers = stored(texts := texts_of(pattern.whole))
    lemmas = _stored_lemmas(query, corpus, [text for text in texts if text not in triggers])
    by_lemma = stored([*lemmas.values()])
    triggers |= {text: by_lemma[lemma] for text, lemma in lemmas.items()}
    names = [each.name for each in simple_tests(pattern.whole) if isinstance(each, Named)]
    return matcher_of(
        query, corpus.corpus_id, pattern, triggers, {name: _analysed(name)[0] for name in names}
    )


def check_lacking(query: Query, corpus: CorpusRecord, matchers: Sequence[Matcher], has_matches: bool) -> None:
    """A value that no corpus has is likely a slip. It is an error if nothing matches, and otherwise a note."""
    for test in matchers[0].lacking:
        if all(test in each.lacking for each in matchers):
            error = matchers[0].why_lacking(query, test, corpus.corpus)
            if not has_matches:
                raise error
            query.notes.append(str(error))


def named(corpus_id: CorpusId, names: list[str] | Sql, kinds: Sequence[str] = ADVERBS) -> Relation:
    return relation("koou/triggers/triggers", corpus_id=corpus_id, names=names, kinds=list(kinds)).kept()


def phrase_uses(corpus_id: CorpusId, triggers: Relation, is_hits: bool) -> Relation:
    """For a stored macro, which has no Python to compile a pattern."""
    phrases = relation("koou/triggers/phrases", corpus_id=corpus_id, triggers=triggers)
    sentences = relation("koou/triggers/searched_sentences", corpus_id=corpus_id, phrases=phrases).inlined()
    matches = phrase_matches(phrases, sentences, vocabulary(corpus_id))
    uses = relation("koou/triggers/phrase_uses", matches=matches, phrases=phrases)
    return only_at_keys(corpus_id, uses, is_hits).kept()


def only_at_keys(corpus_id: CorpusId, uses: Relation, is_hits: bool) -> Relation:
    if not is_hits:
        return uses
    keys = relation("koou/triggers/keys", corpus_id=corpus_id)
    hits = at_keys(uses, keys, relation("corpus/sentences", corpus_id=corpus_id), vocabulary(corpus_id))
    return relation("koou/triggers/hit_uses", corpus_id=corpus_id, at_keys=hits, found=uses)


def vocabulary(corpus_id: CorpusId) -> Relation:
    return relation("corpus/vocabulary", corpus_id=corpus_id).inlined()


def used_sentences(corpus_id: CorpusId, uses: Relation) -> Relation:
    return relation("koou/triggers/used_sentences", corpus_id=corpus_id, uses=uses)


def labels_of(found: Sequence[Found]) -> Relation:
    present = (
        relation("koou/triggers/present", triggers=each.triggers, missing=[*each.missing]) for each in found
    )
    return relation("koou/triggers/labels", triggers=tuple(present)).kept()


def pooled(found: Sequence[Found], labels: Relation, *, by_form: bool, has_quotations: bool) -> Relation:
    """The corpora's uses as one relation, in which a trigger has one name."""
    labelled = (
        relation(
            "koou/triggers/labelled",
            corpus_id=each.corpus_id,
            uses=relation("koou/triggers/in_documents", corpus_id=each.corpus_id, uses=each.uses()),
            triggers=each.triggers,
            labels=labels,
            by_form=by_form,
            has_quotations=has_quotations,
        ).kept()
        for each in found
    )
    return union(*labelled)


def unlinked_uses(found: Sequence[Found], *, by_form: bool, has_quotations: bool) -> Relation:
    return pooled(found, labels_of(found), by_form=by_form, has_quotations=has_quotations)


def merged_forms(uses: Relation) -> Relation:
    return relation("koou/triggers/merged_forms", uses=uses)


def note_merged_forms(query: Query, uses: Relation) -> None:
    merged = query.records(merged_forms(uses))[:_NOTED_TRIGGERS]
    query.notes += [merged_note(row["trigger"], row["forms"]) for row in merged]


def merged_note(trigger: str, forms: Sequence[str]) -> str:
    return f"{trigger} merges {', '.join(forms)}; --by-form keeps them apart."


def require_some(query: Query, corpus: CorpusRecord, names: Sequence[str], missing: Sequence[str]) -> None:
    """Refuses names of which all are missing."""
    if names and set(names) <= set(missing):
        if is_pattern(names[0]):
            raise InputError(
                f'nothing in corpus "{corpus.corpus}" matches {names[0]}', "Try its parts with `query find`."
            )
        near = query.values(relation("checks/near_spellings", corpus_id=corpus.corpus_id, name=names[0]))
        raise InputError(
            f'corpus "{corpus.corpus}" has no word or phrase "{names[0]}".',
            f"The nearest triggers: {', '.join(near)}." if near else "It has no triggers at all.",
        )


def _matcher_for_name(query: Query, corpus: CorpusRecord, name: str) -> Matcher:
    if is_pattern(name):
        return matcher_for(query, corpus, syntax.parse(name))
    return matcher_of(query, corpus.corpus_id, Pattern(name, Text(name)), {}, {})


def _stored_lemmas(query: Query, corpus: CorpusRecord, names: Sequence[str]) -> dict[str, str]:
    """For those names that are a stored trigger in a spelling that the corpus never uses."""
    lemmas = {name: _lemma_of(name, corpus) for name in names if not is_pattern(name)}
    if all(name == lemma for name, lemma in lemmas.items()):
        return {}
    stored = set(query.values(relation("checks/stored_lemmas", corpus_id=corpus.corpus_id)))
    return {name: lemma for name, lemma in lemmas.items() if lemma in stored}


def _lemma_of(name: str, corpus: CorpusRecord) -> str:
    """The trigger that a spelling would be, had the corpus used it: 屹度 finds きっと."""
    for phrase in corpus.settings["phrases"]:
        if name in f"{phrase['spellings']} {phrase.get('words', '')}".split():
            return str(phrase["trigger"])
    lemma, pos = _analysed(name)
    return lemma if pos == "副詞" else name


def _analysed(name: str) -> tuple[str, str]:
    """Its lemma and part of speech, if the default dictionary takes it for one word."""
    tagger, layout = _default_tagger()
    words = [layout.word(each.surface, each.feature_raw, 0) for each in tagger(name.replace("\0", "?"))]
    surface, lemma, _, pos, *_ = words[0]
    return (lemma, pos) if surface == name and lemma else (name, "")


@cache
def _default_tagger() -> tuple[Any, Any]:
    """Not the load's tokenizer, which takes as long to import as a query to run."""
    import fugashi

    from koousql.loading.tokenizing.dictionary import default_dictionary

    dictionary = default_dictionary()
    return fugashi.GenericTagger(shlex.join(dictionary.mecab_arguments())), dictionary.layout
