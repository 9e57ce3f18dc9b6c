import json

import pytest
from helpers import contents, texts, uses
from hypothesis import given
from hypothesis import strategies as st

import koousql
from koousql.loading.tokenizing import respelling
from koousql.loading.tokenizing.dictionary import default_dictionary
from koousql.loading.tokenizing.tokenizer import tokenizer_for
from koousql.text import old_kana

SPELLINGS = {
    "恐らく雨が降るだらう。": "恐らく雨が降るだろう。",
    "さぞお困りでせう。": "さぞお困りでしょう。",
    "少しも知らなかつた。": "少しも知らなかった。",
    "決して來ない。": "決して来ない。",
    "ひよつとすると歸つたのかも知れない。": "ひょっとすると帰ったのかも知れない。",
    "まるで夢を見てゐるやうだ。": "まるで夢を見ているようだ。",
    "そんな事はないとは思はない。": "そんな事はないとは思わない。",
    "東京へ行かうと考へたが、たゞ笑ふばかりだ。": "東京へ行こうと考えたが、ただ笑うばかりだ。",
    "さうぢやない、こゝで待つと云つた。": "そうじゃない、ここで待つと云った。",
}
MODERN = [
    "朝からうどんを食べた。",
    "とんかつたべました",
    "かつて一つたりとも待つための物はなかった。",
    "澤田さんは國學院の龍と森山未來が好きだ。",
    "憲法には「努めてゐる」とあるが、守られているようだし、そうだろうという。",
]


def analyses(corpus):
    columns = "lemma, reading, pos, conjugation_type, conjugation_form"
    return corpus.sql(f"select sentence_id, {columns} from tokens order by sentence_id, position").to_dicts()


@pytest.mark.parametrize("dictionary", ["unidic-lite", "ipadic"])
def test_one_sentence_documents_get_the_modern_analysis_and_keep_their_spelling(dictionary):
    with (
        koousql.open_texts(list(SPELLINGS), dictionary=dictionary) as old,
        koousql.open_texts(list(SPELLINGS.values()), dictionary=dictionary) as new,
    ):
        assert analyses(old) == analyses(new)
        spelled = "select string_agg(surface, '' order by position) as text from tokens group by sentence_id"
        assert old.sql(f"{spelled} order by sentence_id")["text"] == texts(old) == list(SPELLINGS)
        assert set(old.sql("from documents")["kana"]) == {"old"}
        assert old.loaded.notes == {"documents in old kana": len(SPELLINGS)}
        assert set(new.sql("from documents")["kana"]) == {"new"}
        assert uses(old) == uses(new)
        for trigger, family in (
            ("恐らく", "conjecture"),
            ("さぞ", "conjecture"),
            ("少しも", "negative"),
            ("決して", "negative"),
        ):
            assert old.endings(trigger, families=True)["family"] == [family]


@pytest.mark.parametrize("text", MODERN)
def test_modern_text_is_not_taken_for_old(text):
    assert not old_kana.is_old(text)


def test_an_epigraph_does_not_decide():
    poem, prose = "思ひ出は夢のやうに消えてゐる。\n" * 20, "雨が降っているようだと思う。\n" * 600
    assert not old_kana.is_old(poem + prose)
    assert old_kana.is_old(prose[:300] + poem * 30)


def test_an_old_spelling_is_a_form_of_the_same_trigger_in_any_batch(write, db, corpus_from):
    # Only its start shows that the first document is old.
    old = "まるで夢を見てゐるやうだ。\n" + "ひよつとすると雨かも知れない。\n" * 3
    lines = [json.dumps({"text": text}) + "\n" for text in (old, "ひょっとすると雪かも知れない。")]
    whole = corpus_from(write("all.jsonl", "".join(lines)))
    (trigger,) = whole.sql("from triggers where uses = 4")
    assert (trigger["trigger"], trigger["spellings"]) == (
        "ひょっとすると",
        ["ひよつとすると", "ひょっとすると"],
    )

    koousql.load(write("old.jsonl", lines[0]), db)
    koousql.load(write("new.jsonl", lines[1]), db, append=True)
    with koousql.open(db) as appended:
        words = "from tokens order by sentence_id, position"
        assert appended.sql(words).to_dicts() == whole.sql(words).to_dicts()
        assert uses(appended) == uses(whole)

    long = write("long.txt", old + ("ひよつとすると" + " " * 5000 + "來ない。\n") * 250)
    assert contents(corpus_from(long, shard_characters=1, threads=1)) == contents(corpus_from(long))


PIECES = [
    "せう",
    "けふ",
    "しう",
    "やう",
    "ゝ",
    "〴〵",
    "で",
    "つた",
    "思は",
    "來",
    " ",
    "\t",
    '"',
    "(",
    "｣",
    "♪",
    "‼",
    "http://a.b/?c",
    "𠮷",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map(lambda pieces: "雨" + "".join(pieces)), st.booleans()
)
def test_respelled_words_spell_their_source(text, is_old):
    word_ids, entries = respelling.analyse(tokenizer_for(default_dictionary()), ["猫だ", text], [1] * is_old)
    stop = 0
    for entry in entries.take(word_ids[1].values).to_pylist():
        surface, gap = (entry.split("\0")[field] for field in (0, 6))
        start = stop + int(gap)
        assert not text[stop:start].strip()
        stop = start + len(surface)
        assert text[start:stop] == surface != ""
    assert not text[stop:].strip()
