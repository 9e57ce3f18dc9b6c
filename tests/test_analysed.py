"""Corpora that bring their own words, and dictionaries other than the default."""

import shlex
import subprocess
import sys
from functools import cache

import fugashi
import ipadic
import pytest
import unidic_lite
from helpers import cells, documents_in, texts
from hypothesis import given
from hypothesis import strategies as st

import koousql
from koousql.files.options import ReadOptions
from koousql.files.source import Source
from koousql.formats import registry
from koousql.loading.tokenizing.dictionary import find_dictionary
from koousql.loading.tokenizing.preparing import prepared
from koousql.loading.tokenizing.tokenizer import tokenizer_for
from koousql.model import Document, Sentence, Word

LINES = ["決して行かないし、決して見ない。雨は降らない。", "「Xyzは３．１４だ！」晴れだ。"]
SENTENCES = ["決して行かないし、決して見ない。", "雨は降らない。", "「Xyzは３．１４だ！」", "晴れだ。"]
STYLES = {
    "ipadic": (ipadic.DICDIR, ""),
    "chasen": (ipadic.DICDIR, "chasen"),
    "unidic": (unidic_lite.DICDIR, ""),
    "unidic columns": (unidic_lite.DICDIR, "unidic"),
}


@cache
def tagger(style):
    folder, output = STYLES[style]
    return fugashi.GenericTagger(shlex.join(["-r", f"{folder}/mecabrc", "-d", folder, "-O", output]))


def analysed(style, lines):
    return "".join(tagger(style).parse(line) + "\n" for line in lines)


def bccwj_row(sample, label, surface, lemma, pos, subtype="", form=""):
    ids = ["OC", sample, "10", "20", "10", "10", "20", "0", "1", label, "1", "2"]
    word = [lemma, "ヨミ", subtype, "和", pos, "", form, "ゴケイ", "", lemma, surface, surface, "ハツオン"]
    return "\t".join(ids + word) + "\r\n"


@pytest.mark.parametrize("style", STYLES)
def test_mecab_output_serves_the_koou_queries(write, corpus_from, style):
    corpus = corpus_from(write("a.txt", analysed(style, LINES).encode("euc_jp")), dictionary="own")
    assert texts(corpus) == SENTENCES
    assert cells(corpus, "決して", "ない") == (1, 1, 0, 2)
    word = corpus.sql("from tokens where surface = '降ら'")
    assert (word["lemma"], word["pos1"], word["conjugation_form"][0][:3]) == (["降る"], ["動詞"], "未然形")


@given(
    st.lists(st.text('雨だ。」！３．,*#EOS"', min_size=1), min_size=1, max_size=3),
    st.sampled_from(list(STYLES)),
)
def test_no_word_of_mecab_output_is_lost(tmp_path_factory, lines, style):
    (path := tmp_path_factory.getbasetemp() / "any.mecab").write_text(analysed(style, lines), "utf-8")
    ((_, sentences, _),) = documents_in(path)
    surfaces = [node.surface for line in lines for node in tagger(style)(line)]
    assert [word.surface for sentence in sentences for word in sentence.words] == surfaces


def test_juman_tags_have_rules(write, corpus_from):
    output = (
        "決して\t副詞,*,*,*,決して,けっして,*\n行か\t動詞,*,子音動詞カ行促音便形,未然形,行く,いか,*\n"
        "ない\t接尾辞,形容詞性述語接尾辞,イ形容詞アウオ段,基本形,ない,ない,*\nEOS\n"
        "雨\t名詞,普通名詞,*,*,雨,あめ,*\nも\t助詞,副助詞,*,*,も,も,*\nだ\t判定詞,*,判定詞,基本形,だ,だ,*"
    )
    corpus = corpus_from(write("a.mecab", output), dictionary="own")
    assert cells(corpus, "決して", "行かない") == cells(corpus, "も", "だ") == (1, 0, 0, 1)
    assert corpus.sql("from triggers order by trigger")["trigger"] == ["も", "決して"]


def test_a_stray_line_in_mecab_output_is_named(write):
    with pytest.raises(koousql.InputError, match="line 3: the line is neither"):
        documents_in(write("a.mecab", analysed("ipadic", ["雨"]) + "ただの文。\n"))


def test_prose_and_tables_that_mention_parts_of_speech_are_not_mecab_output(write):
    assert documents_in(write("a.txt", "EOS\n雨\t名詞\nを使う。\n"))[0][1] == ["EOS\n雨\t名詞\nを使う。\n"]
    assert documents_in(write("a.tsv", "a\tb\ttext\tpos\n1\t2\t雨\t名詞\n"))[0][1] == ["雨"]


def test_a_bccwj_table_has_a_document_for_each_sample(write, corpus_from):
    rows = [
        bccwj_row("OC01_1", "B", "たぶん", "多分", "副詞"),
        bccwj_row("OC01_1", "I", "私", "私", "代名詞", subtype="代名詞"),
        bccwj_row("OC01_1", "I", "だろう", "だ", "助動詞", form="意志推量形"),
        bccwj_row("OC01_1", "B", '"', '"', "補助記号-一般"),
        bccwj_row("OC01_2", "B", "だろう", "だ", "助動詞", form="意志推量形"),
    ]
    corpus = corpus_from(write("OC.txt", "".join(rows)))
    assert texts(corpus) == ["たぶん私だろう", '"', "だろう"]
    assert cells(corpus, "多分", "だろう") == (1, 1, 0, 1)
    documents = corpus.sql("select *, metadata ->> 'サブコーパス名' as part from documents order by document")
    assert (documents["document"], documents["part"]) == (["OC01_1", "OC01_2"], ["OC", "OC"])
    assert corpus.sql("from tokens where surface = '私'")["lemma"] == ["私-代名詞"]


@given(st.lists(st.lists(st.text('雨 　"#,B', min_size=1), min_size=1, max_size=4), min_size=1, max_size=4))
def test_bccwj_sentences_are_read_back(tmp_path_factory, sentences):
    rows = (
        bccwj_row("OC1", "I" if at else "B", word, word, "名詞")
        for words in sentences
        for at, word in enumerate(words)
    )
    (path := tmp_path_factory.getbasetemp() / "OC.txt").write_bytes("".join(rows).encode())
    assert [[word.surface for word in sentence.words] for sentence in documents_in(path)[0][1]] == sentences


def test_a_chunagon_download_is_known_by_its_header(write):
    for name, separator in (("kwic.txt", "\t"), ("kwic.csv", ",")):
        path = write(name, "連番,前文脈,キー,後文脈\n1,雨は,きっと,降る。\n".replace(",", separator))
        assert registry.format_of(Source.of(path)) == "chunagon"


def test_the_long_unit_table_is_refused(write):
    row = ["OC", "OC01_1", "10", "20", *["語"] * 18, "B"]
    with pytest.raises(koousql.InputError, match=r"line 1: .* long-unit"):
        documents_in(write("OC.txt", "\t".join(row)))


def test_analysed_and_raw_text_do_not_mix(write, db, monkeypatch):
    raw = write("b.txt", "雨。")
    with pytest.raises(koousql.InputError, match=r"cannot mix analyses: .*a\.mecab has words of its own"):
        koousql.load([write("a.mecab", analysed("unidic", LINES)), raw], db)
    mixed = Document("d", [Sentence("雨", [Word("雨")]), Sentence("雪")], tagset="unidic")
    monkeypatch.setattr(registry, "read", lambda *_: iter([mixed]))
    with pytest.raises(koousql.InputError, match="document d mixes analysed sentences with raw ones"):
        koousql.load(raw, db)


def test_an_append_keeps_the_dictionary_and_refuses_another(write, db):
    koousql.load(write("a.txt", "たぶん雨だろう。"), db, dictionary="ipadic")
    with pytest.raises(koousql.InputError, match=r"has ipadic .* would have unidic-lite"):
        koousql.load(write("b.txt", "たぶん雪だろう。"), db, append=True, dictionary="unidic-lite")
    koousql.load(write("b.txt", "たぶん雪だろう。"), db, append=True)
    with koousql.open(db) as corpus:
        assert {row["words"]: row["a"] for row in corpus.measures("たぶん", min_count=1)}["だろ う"] == 2


@pytest.mark.parametrize(("folder", "name"), [(ipadic.DICDIR, "ipadic"), (unidic_lite.DICDIR, "unidic-lite")])
@given(
    text=st.text(
        st.sampled_from("きっと雨だろうa1 \t　、Ð𠮷") | st.characters(codec="utf-8", min_codepoint=32)
    )
)
def test_a_folder_and_its_package_give_mecabs_own_words(folder, name, text):
    text = f"雨{text}。"
    nodes = tagger(name.removesuffix("-lite"))(text)
    expected = [(node.surface, node.feature[0], str(len(node.white_space))) for node in nodes]
    for dictionary in (cached_dictionary(folder), cached_dictionary(name)):
        word_ids, entries = tokenizer_for(dictionary).tokenize([text])
        words = [entry.split("\0") for entry in entries.take(word_ids.values).to_pylist()]
        assert [(word[0], word[3].split("-")[0], word[6]) for word in words] == expected


cached_dictionary = cache(find_dictionary)


def test_a_user_dictionary_adds_words(write, tmp_path, corpus_of):
    entries = write(
        "user.csv", "ワンチャン,1281,1281,100,副詞,一般,*,*,*,*,ワンチャン,ワンチャン,ワンチャン\n"
    )
    built = tmp_path / "my, words.dic"
    arguments = shlex.join(
        ["mecab-dict-index", "-d", ipadic.DICDIR, "-u", str(built), "-f", "utf8", "-t", "utf8", str(entries)]
    )
    subprocess.run(
        [sys.executable, "-c", f"import fugashi; fugashi.build_dictionary({arguments!r})"], check=True
    )
    corpus = corpus_of("ワンチャン勝てる。", dictionary="ipadic", user_dictionary=built)
    assert corpus.sql("from triggers")["trigger"] == ["ワンチャン"]
    assert "with user dictionary" in corpus.info()["dictionary"][0]
    with pytest.raises(koousql.InputError, match="not a user dictionary for unidic-lite"):
        find_dictionary(None, built)
    with pytest.raises(koousql.InputError, match="not a whole, compiled"):
        find_dictionary("ipadic", entries)


def test_a_missing_dictionary_is_named(tmp_path, monkeypatch):
    with pytest.raises(koousql.UsageError, match="not a MeCab dictionary"):
        find_dictionary(tmp_path)
    monkeypatch.setitem(sys.modules, "unidic", None)
    with pytest.raises(koousql.InputError, match="python -m unidic download"):
        find_dictionary("unidic")


UNFIT = {
    "sudachi": "決して\t副詞,*,*,*,*,*\t決して\n行か\t動詞,非自立可能,*,*,五段-カ行,未然形-一般\t行く\n"
    "ない\t助動詞,*,*,*,助動詞-ナイ,終止形-一般\tない\nEOS\n",
    "ginza -f cabocha": "* 0 1D 0/1 0.0\n決して\t副詞,*,*,*,*,*,決して,ケッシテ,*\tO\n"
    "行かない\t動詞,非自立可能,*,*,五段-カ行,未然形-一般,行く,イカ,*\tO\nEOS\n",
    "ipadic": "決して\t副詞,一般,*,*,*,*,決して,ケッシテ,ケッシテ\n行かない\t動詞,自立,*,*,五段,未然形,行く,イカ,イカ\nEOS",
    "jumandic": "決して\t副詞,*,*,*,決して,けっして,*\n行かない\t動詞,*,子音動詞,未然形,行く,いか,*\nEOS\n",
    "juman++": "決して けっして 決して 副詞 8 * 0 * 0 * 0 NIL\n行かない いか 行く 動詞 2 * 0 子音動詞 3 未然形 3 NIL\nEOS\n",
    "long units": "1\t決して\t決して\tADV\t副詞\t_\t2\tadvmod\t_\tSpaceAfter=No\n"
    "2\t行かない\t行く\tVERB\t動詞-一般-五段-カ行\t_\t0\troot\t_\tSpaceAfter=No\n",
    "a format of one's own": "決して\t副詞\n行かない\t動詞\nEOS\n",
    "few columns of Web茶まめ": "辞書,文境界,書字形（＝表層形）,品詞\n現代語,B,決して,副詞\n現代語,I,行かない,動詞\n",
    "kytea": "決して/副詞/けっして 行/動詞/い か/語尾/か な/助動詞/な い/語尾/い\n",
}
FIT = {
    "chamame": "B\t決して\tケッシテ\tケッシテ\t決して\t副詞\t\t\t0\n"
    "\t行かない\tイカ\tイク\t行く\t動詞-一般\t五段\t未然形\t0\n",
    "Web茶まめ": "文境界,書字形（＝表層形）,語彙素,品詞,活用形\nB,決して,決して,副詞,\nI,行かない,行く,動詞-一般,未然形\n",
    "cabocha": "#! DOC\t1\n#! DOCATTR\t<ID>1</ID>\n* 0 -1D\n"
    "決して\t副詞,*,*,*,*,*,ケッシテ,決して,決して,ケッシテ,決して,ケッシテ,和\n"
    '行かない\t動詞,一般,*,*,五段,未然形,イク,行く,行か,イカ,行く,イク,和\nEOS\n#! SEGMENT_S x 0 1 ""\n',
    "an entity corpus": UNFIT["long units"].replace("=No", "=No|NE=O"),
}


def as_loaded(path, **options):
    source = Source.of(path, ReadOptions(**options))
    (content,) = [
        list(prepared(source, each).content) for each in registry.read(source, registry.format_of(source))
    ]
    return content, "".join(source.notes)


@pytest.mark.parametrize("name", UNFIT)
def test_words_that_cannot_carry_the_grammar_are_analysed_afresh_and_never_read_as_prose(write, name):
    content, notes = as_loaded(path := write("a.txt", UNFIT[name]))
    assert content == ["決して行かない"]
    assert "analysed afresh" in notes
    assert as_loaded(path, dictionary="own")[0][0].words[0].surface == "決して"


@pytest.mark.parametrize("name", FIT)
def test_other_words_are_kept_unless_a_dictionary_is_named(write, name):
    (sentence,), notes = as_loaded(path := write("a.txt", FIT[name]))
    assert ([word.lemma for word in sentence.words], notes) == (["決して", "行く"], "")
    assert as_loaded(path, dictionary="unidic-lite")[0] == ["決して行かない"]


def test_ginzas_mentions_stay_and_a_sentence_that_it_cut_is_whole_again(write):
    row = "1\t{}\t_\tX\t名詞-普通名詞-一般\t_\t0\troot\t_\tBunsetuBILabel=B|Reading=ヨミ{}\n\n".format
    content, _ = as_loaded(
        write("a.conllu", row("きっと「行くよ。", "") + row("京都", "|NE=B-GPE") + row("」だ。", ""))
    )
    assert content == [Sentence("きっと「行くよ。京都」だ。", None, [(8, 10, "GPE")])]


def test_a_knp_document_is_its_sentences_id_without_their_numbers(write):
    ids = ["w201106-0000060050-1", "w201106-0000060050-2", "w201106-0000060051-1", "wiki008-00-01"]
    text = "".join(
        f"# S-ID:{each} KNP:5\n* -1D\n雨 あめ 雨 名詞 6 普通名詞 1 * 0 * 0 NIL\nEOS\n" for each in ids
    )
    names = [name for name, *_ in documents_in(write("a.knp", text))]
    assert names == ["w201106-0000060050", "w201106-0000060051", "wiki008"]
