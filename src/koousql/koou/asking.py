"""From the names that a user types to the triggers of a corpus."""

import unicodedata
from collections.abc import Sequence

from koousql.db.catalog import CorpusRecord
from koousql.errors import DatabaseError, InputError, UsageError
from koousql.model import listed
from koousql.queries.base import Query

Names = str | Sequence[str] | None

_LONGEST_NAME = 100


def tidy_names(names: Names) -> list[str]:
    """Without white space, which no word holds, and without repeats."""
    tidy = [
        "".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split()) for name in listed(names)
    ]
    if not all(0 < len(name) <= _LONGEST_NAME for name in tidy):
        raise UsageError(f"a word or phrase must have 1 to {_LONGEST_NAME} characters.")
    return list(dict.fromkeys(tidy))


def ask(query: Query, corpus: CorpusRecord, names: Names, *, missing_ok: bool = False) -> list[str]:
    """Make the table `asked`, and `phrase_uses` if some name is no stored trigger.

    Returns the names that the corpus lacks, which is an error unless `missing_ok`.
    """
    if not corpus.settings["words"]:
        raise DatabaseError(
            f'corpus "{corpus.corpus}" has the tag set "{corpus.tagset}", for which there are no word rules.',
            "Load its plain text instead, so that the dictionary analyses it.",
        )
    typed = tidy_names(names)
    query.params.setdefault("kinds", ["adverb", "particle"])
    query.params.update(corpus_id=corpus.corpus_id, is_hits=corpus.settings.get("hits"), has_phrases=False)
    query.step("asked", "koou/asked", triggers=typed)
    unstored = query.look_up("koou/unused_names")
    if not unstored:
        return []

    lemmas = {row["name"]: _lemma_of(row["name"], corpus) for row in unstored}
    stored = {row["name"] for row in query.look_up("koou/stored_lemmas")}
    query.step(
        "asked",
        "koou/asked",
        triggers=[lemmas[name] if lemmas.get(name) in stored else name for name in typed],
    )
    if not query.look_up("koou/unused_names"):
        return []

    query.params["has_phrases"] = True
    query.step("phrase_uses", "koou/phrase_uses")
    missing = [row["name"] for row in query.look_up("koou/unused_names")]
    if missing and not missing_ok:
        raise not_found(query, corpus, missing[0])
    return missing


def not_found(query: Query, corpus: CorpusRecord, name: str) -> InputError:
    near = [
        row["spelling"] for row in query.look_up("koou/near_spellings", corpus_id=corpus.corpus_id, name=name)
    ]
    return InputError(
        f'corpus "{corpus.corpus}" has no word or phrase "{name}".',
        f"The nearest triggers: {', '.join(near)}." if near else "It has no triggers at all.",
    )


def _lemma_of(name: str, corpus: CorpusRecord) -> str | None:
    """The trigger that a spelling would be, had the corpus used it: 屹度 finds きっと."""
    for phrase in corpus.settings["phrases"]:
        if name in phrase["spellings"].split():
            return str(phrase["trigger"])
    from koousql.loading.tokenizing.dictionary import default_dictionary
    from koousql.loading.tokenizing.tokenizer import tokenizer_for

    _, entries = tokenizer_for(default_dictionary()).tokenize([name.replace("\0", "?")])
    surface, lemma, _, pos, *_ = entries[0].as_py().split("\0")
    return lemma if surface == name and pos == "副詞" else None


def merged_note(trigger: str, forms: Sequence[str]) -> str:
    return f"{trigger} merges {', '.join(forms)}; --by-form keeps them apart."
