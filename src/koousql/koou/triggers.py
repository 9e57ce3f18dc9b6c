"""From the names that a user types to the triggers of a corpus, and their uses."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from koousql.database import Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, Sql, relation, union
from koousql.errors import DatabaseError, InputError, UsageError
from koousql.koou.matching import at_keys, phrase_matches
from koousql.model import first_few, listed

Names = str | Sequence[str] | None
CorpusId = int | Sql  # a stored macro has an expression for it

ADVERBS = ("adverb",)
ALL_KINDS = ("adverb", "particle")
_LONGEST_NAME = 100
_NOTED_TRIGGERS = 10


@dataclass(frozen=True)
class Found:
    """Some triggers of one corpus. `missing` are the names that have no use there."""

    corpus_id: CorpusId
    is_hits: bool
    triggers: Relation
    phrase_uses: Relation | None = None
    missing: Sequence[str] = ()

    def uses(self) -> Relation:
        return relation(
            "koou/triggers/uses",
            corpus_id=self.corpus_id,
            triggers=self.triggers,
            phrase_uses=self.phrase_uses,
        )


def tidy_names(names: Names) -> list[str]:
    """Without white space, which no word holds, and without repeats."""
    tidy = [
        "".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split()) for name in listed(names)
    ]
    if not all(0 < len(name) <= _LONGEST_NAME for name in tidy):
        raise UsageError(f"a word or phrase must have 1 to {_LONGEST_NAME} characters.")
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
    if unstored := unused(triggers):
        lemmas = {name: _lemma_of(name, corpus) for name in unstored}
        stored = set(query.values(relation("checks/stored_lemmas", corpus_id=corpus_id)))
        triggers = named(corpus_id, [lemmas[name] if lemmas.get(name) in stored else name for name in typed])
    if not unstored or not unused(triggers):
        return Found(corpus_id, is_hits, triggers)
    sought = phrase_uses(corpus_id, triggers, is_hits)
    return Found(corpus_id, is_hits, triggers, sought, unused(triggers, sought))


def find_in_all(
    query: Query, corpora: Sequence[CorpusRecord], names: Names, kinds: Sequence[str] = ADVERBS
) -> list[Found]:
    """A name that none of the corpora has is left out, with a note."""
    found = [find(query, corpus, names, kinds) for corpus in corpora]
    typed = tidy_names(names)
    lacking = [name for name in typed if all(name in each.missing for each in found)]
    require_some(query, corpora[0], typed, lacking)
    note = f"Not in the corpus, and left out: {first_few(lacking)}."
    if lacking and note not in query.notes:
        query.notes.append(note)
    return found


def named(corpus_id: CorpusId, names: list[str] | Sql, kinds: Sequence[str] = ADVERBS) -> Relation:
    return relation("koou/triggers/triggers", corpus_id=corpus_id, names=names, kinds=list(kinds)).kept()


def phrase_uses(corpus_id: CorpusId, triggers: Relation, is_hits: bool) -> Relation:
    phrases = relation("koou/triggers/phrases", corpus_id=corpus_id, triggers=triggers)
    sentences = relation("koou/triggers/searched_sentences", corpus_id=corpus_id, phrases=phrases).inlined()
    matches = phrase_matches(phrases, sentences, vocabulary(corpus_id))
    uses = relation("koou/triggers/phrase_uses", matches=matches, phrases=phrases)
    if is_hits:
        keys = relation("koou/triggers/keys", corpus_id=corpus_id)
        hits = at_keys(uses, keys, sentences, vocabulary(corpus_id))
        uses = relation("koou/triggers/hit_uses", corpus_id=corpus_id, at_keys=hits, found=uses)
    return uses.kept()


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
        near = query.values(relation("checks/near_spellings", corpus_id=corpus.corpus_id, name=names[0]))
        raise InputError(
            f'corpus "{corpus.corpus}" has no word or phrase "{names[0]}".',
            f"The nearest triggers: {', '.join(near)}." if near else "It has no triggers at all.",
        )


def _lemma_of(name: str, corpus: CorpusRecord) -> str:
    """The trigger that a spelling would be, had the corpus used it: 屹度 finds きっと."""
    for phrase in corpus.settings["phrases"]:
        if name in f"{phrase['spellings']} {phrase.get('words', '')}".split():
            return str(phrase["trigger"])
    from koousql.loading.tokenizing.dictionary import default_dictionary
    from koousql.loading.tokenizing.tokenizer import tokenizer_for

    _, entries = tokenizer_for(default_dictionary()).tokenize([name.replace("\0", "?")])
    surface, lemma, _, pos, *_ = entries[0].as_py().split("\0")
    return str(lemma) if surface == name and pos == "副詞" else name
