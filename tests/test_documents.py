"""Word, PDF, HTML, subtitles, WikiExtractor, transcripts and nested JSON, and files that are none of these."""

import bz2
import gzip
import io
import json
import tarfile
import zipfile

import pytest
from helpers import documents_in, sentences_in
from hypothesis import given
from hypothesis import strategies as st

import koousql
from koousql.files import limits

FIRST, SECOND = "きっと明日は雨が降るだろうと思っていたが、", "そうはならなかった。"
DIALOGUE = {
    "topic": "x",
    "id": "d1",
    "ratings": [{"by": "a", "score": 5}],
    "utterances": [{"speaker": "a", "text": "雨だ。", "id": 0}, {"speaker": "b", "text": "雪だ。", "id": 1}],
}


def word_file(body):
    namespaces = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {namespaces}><w:body>{body}</w:body></w:document>"
        )
    return packed.getvalue()


def pdf_file(*pages):
    """A page is a list of (x, y, size, text), each drawn from left to right."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/M/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/M/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
        "/FontDescriptor<</Flags 4/Ascent 880/Descent -120/FontBBox[0 -120 1000 880]>>>>]>>"
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        drawn = " ".join(
            f"BT /F {size} Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET"
            for x, y, size, text in page
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    numbered = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{numbered}trailer<</Root 1 0 R>>\n%%EOF".encode()


def test_word_gives_its_body_as_corrected_and_without_ruby(write):
    body = (
        "<w:p><w:r><w:t>題</w:t></w:r></w:p><w:p><w:r><w:ruby><w:rt><w:r><w:t>けっ</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>決</w:t></w:r></w:rubyBase></w:ruby></w:r><w:r><w:t>して</w:t></w:r>"
        "<w:r><w:txbxContent><w:p><w:r><w:t>図</w:t></w:r></w:p></w:txbxContent></w:r>"
        "<w:del><w:r><w:delText>行く</w:delText></w:r></w:del><w:ins><w:r><w:t>行かない。</w:t></w:r></w:ins></w:p>"
    )
    for name in ("a.docx", "piped"):
        assert sentences_in(write(name, word_file(body))) == ["題", "決して行かない。", "図"]


def test_word_keeps_the_word_under_ruby_that_is_a_field(write):
    def field(*codes):
        runs = "".join(f"<w:r><w:instrText>{code}</w:instrText></w:r>" for code in codes)
        return f"<w:r><w:fldChar/></w:r>{runs}<w:r><w:fldChar/></w:r>"

    first = field(r'EQ \* jc2 \* "Font:明朝" \* hps10 \o\ad(\s\up 9(', "けっ", "),", "決", ")")
    second = field(r" eq \o\ac(\s\up 9(い),行)")
    body = (
        f"<w:p>{first}<w:r><w:t>して</w:t></w:r>{second}{field('PAGE')}<w:r><w:t>かない。</w:t></w:r></w:p>"
    )
    assert sentences_in(write("a.docx", word_file(body))) == ["決して行かない。"]


def test_a_pdf_loses_its_heads_numbers_and_ruby_and_keeps_a_sentence_over_two_pages(write):
    head = (50, 800, 10, "雨の研究")
    first = [head, (50, 750, 10, "一　序"), (80, 739, 5, "あす"), (50, 730, 10, FIRST), (290, 40, 10, "１")]
    second = [head, (50, 750, 10, SECOND), (50, 730, 10, "終わり"), (290, 40, 10, "２")]
    assert sentences_in(write("a.pdf", pdf_file(first, second))) == ["一　序", FIRST + SECOND, "終わり"]


def test_lines_that_are_set_solid_are_not_shuffled_together(write):
    page = [(50, 750, 10, FIRST), (50, 740.1, 10, SECOND)]
    assert sentences_in(write("a.pdf", pdf_file(page))) == [FIRST + SECOND]


def test_small_print_keeps_its_kana(write):
    page = [(86, 762, 6, "あす"), (50, 750, 12, FIRST + SECOND), (50, 90, 8, "決して雨は降らない")]
    page += [(50, 80, 8, SECOND)]
    assert sentences_in(write("a.pdf", pdf_file(page))) == [FIRST + SECOND, "決して雨は降らない", SECOND]


def test_vertical_text_is_read_down_its_columns(write):
    # Where no installed font has the glyph, PDFium drops a piece of text that is one character.
    page = [
        (500 - 16 * column, 750 - 10 * row, 10, f"{character} ")
        for column, text in enumerate([FIRST, SECOND])
        for row, character in enumerate(text)
    ]
    assert sentences_in(write("a.pdf", pdf_file(page))) == [FIRST + SECOND]
    headed = [(50, 800, 10, "雨の研究"), *page]
    assert sentences_in(write("b.pdf", pdf_file(headed))) == ["雨の研究", FIRST + SECOND]


def test_a_page_gives_what_a_reader_sees(write):
    page = """<!DOCTYPE html><title>雨</title><style>p{}</style><nav>目次</nav><h1>題</h1>
    <p><ruby>決<rp>(<rt>けっ<rp>)</ruby>して<b>行か</b>
       ない<!-- 注 --><script>a="雪。"</script>。New
       York &amp; 東京<br>次<span hidden>秘密</span>だ<pre>一\n二</pre>"""
    path = write("a.txt", page.encode("cp932"))
    assert sentences_in(path) == ["題", "決して行かない。", "New York & 東京", "次だ", "一", "二"]
    assert documents_in(path)[0][2] == {"title": "雨"}


@pytest.mark.parametrize(
    "page",
    [
        "<html><body><p>雨。</p></body></html><p>雪。",
        "<html><body>雨。</body></html>\n<!DOCTYPE html><html><title>題</title><body>雪。</body></html>",
        "<main hidden>霧。</main><main>雨。</main>霧。<main>雪。</main>",
        "<p>雨。<iframe><p>霧。</p></iframe><noframes><p>霧。</p></noframes>雪。",
    ],
)
def test_a_page_is_read_to_its_end(write, page):
    assert sentences_in(write("a.html", page)) == ["雨。", "雪。"]


def test_a_deeply_nested_page_is_refused_or_read_whole(write):
    """The libxml2 of lxml's Windows wheel has no such limit."""
    try:
        assert sentences_in(write("a.html", "<div>" * 3000 + "雨。")) == ["雨。"]
    except koousql.InputError as error:
        assert "nested more than" in str(error)


def test_aozoras_xhtml_gives_the_work_and_its_author(write):
    page = """<?xml version="1.0" encoding="Shift_JIS"?><html><head><script src="a.js"/></head><body>
    <h1 class="title">雨</h1><h2 class="author">山田</h2><div class="main_text">
    <ruby><rb><img alt="※(「てへん＋丑」、第4水準2-12-93)" class="gaiji" /></rb><rt>ね</rt></ruby>じる。<br />
    <span class="notes">［＃改ページ］</span>雪だ。</div><div class="bibliographical_information">底本</div>"""
    path = write("a.html", page.encode("cp932"))
    assert sentences_in(path) == ["扭じる。", "雪だ。"]
    assert documents_in(path)[0][2] == {"title": "雨", "author": "山田"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.srt",
            "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}（太郎）<i>きっと</i>\r\n来るよ\r\n\r\n"
            "2\r\n00:00:03,000 --> 00:00:04,000\r\n- 本当\r\n- たぶん→\r\n3\r\n00:00:05,000 --> 00:00:06,000\r\nね",
        ),
        (
            "a.vtt",
            "WEBVTT\n\nNOTE メモ\n\n冒頭\n00:01.000 --> 00:02.000 line:0\n<v 太郎>きっと\n<ruby>来<rt>く</rt></ruby>るよ"
            "\n\n00:03.000 --> 00:04.000\n来るよ\n本当\n\n00:05.000 --> 00:06.000\nたぶんね\n",
        ),
    ],
)
def test_a_cues_two_lines_are_one_sentence(write, name, content):
    for path in (write(name, content), write("piped", content)):
        assert sentences_in(path) == ["きっと来るよ", "本当", "たぶんね"]


def test_subtitles_with_full_stops_have_sentences_that_span_cues(write):
    cues = "".join(f"00:00:01,000 --> 00:00:02,000\n{text}\n\n" for text in ["決して", "行かない。"] * 5)
    assert sentences_in(write("a.srt", cues)) == ["決して行かない。"] * 5


def test_a_cue_may_be_indented_by_a_full_width_space(write):
    cue = "00:00:01,000 --> 00:00:02,000\n\u3000決して\n\u3000行かない\n\u3000\n"
    assert sentences_in(write("a.srt", cue)) == ["決して行かない"]


@pytest.mark.parametrize(
    "cues",
    [
        "1\n{times}\n雨だ\n\n2\n{times}\nきっと\n\n雪だ\n",
        "1\n\n{times}\n\n雨だ\n\n\n\n2\n\n{times}\n\nきっと雪だ\n",
        "1\n{times}\n\n雨だ\n\n2\n{times}\n雨だ\n \n\n3\n{times}\n雨だ\nきっと雪だ\n",
        "1\n{times}\n雨だ\n\n\ufeff1\n00:00:03\t-->\t00:00:04\nきっと雪だ\n",
        "WEBVTT\n\n{times}\n \n雨だ\n\n{times}\n雨だ\n \n\nNOTE 注\n\n{times}\n \nきっと雪だ\n",
    ],
)
def test_no_cue_is_lost_to_a_blank_line(write, cues):
    path = write("a.srt", cues.format(times="00:00:01.000 --> 00:00:02.000"))
    assert sentences_in(path) == ["雨だ", "きっと雪だ"]


def test_a_cue_may_be_a_number(write):
    cues = "WEBVTT\n\n00:01.000 --> 00:02.000\n100\n\n00:03.000 --> 00:04.000\n雨だ\n"
    assert sentences_in(write("a.vtt", cues)) == ["100", "雨だ"]


def test_wikiextractors_folder_has_a_document_for_each_article(write, corpus_from):
    article = '<doc id="{0}" url="?curid={0}" title="{1}">\n{1}\n\n{2}\n</doc>\n'.format
    write("wiki/AA/wiki_00", article(1, "雨", "雨は水&amp;氷だ。") + article(2, "あめ", ""))
    write("wiki/AA/wiki_01.bz2", bz2.compress(article(3, "雪", "雪だ。").encode()))
    path = write("wiki/AB/wiki_00", '{"id": "4", "title": "霧", "text": "霧だ。"}\n')
    rows = corpus_from(path.parent.parent).sql(
        "select document, metadata ->> 'title' as title, text from documents "
        "join sentences using (document_id) order by document"
    )
    assert [tuple(row.values()) for row in rows] == [
        ("1", "雨", "雨は水&氷だ。"),
        ("3", "雪", "雪だ。"),
        ("4", "霧", "霧だ。"),
    ]


def test_a_transcripts_speakers_and_headers_are_metadata(write):
    talk = (
        "＠データ１\n＠場所：車中\n＠参加者F001：女性\nF001：全然（うん）分からない。＜笑い＞\n"
        "注意：次。\n％ｃｏｍ：注\nＸ：うそ。\n＠ＥＮＤ"
    )
    assert documents_in(write("a.txt", talk)) == [
        (
            "a.txt:4",
            ["全然（うん）分からない。\n注意：次。"],
            {"場所": "車中", "file": "a.txt", "speaker": "F001", "participant": "女性"},
        ),
        ("a.txt:7", ["うそ。"], {"場所": "車中", "file": "a.txt", "speaker": "Ｘ"}),
    ]
    interview = write("b.txt", "田中：雨？\n鈴木: 雪。\n田中：そう。\n鈴木：うん。")
    assert [each[2]["speaker"] for each in documents_in(interview)] == ["田中", "鈴木"] * 2


def test_a_time_of_day_in_a_turn_names_no_speaker(write):
    talk = write(
        "a.txt",
        "話者1：雨？\n話者2：うん。\n集合は10:30だ。\n話者1：10時？\n話者2：違う。" + "\n話者1：雪。" * 3,
    )
    assert sentences_in(talk)[:4] == ["雨？", "うん。", "集合は10:30だ。", "10時？"]


@pytest.mark.parametrize(
    "text",
    [
        "雨：空の水。\n雪：空の氷。\n霧：地の雲。",
        "12:30 集合\n13:00 出発\n12:30 解散",
        "@taro 雨だ\n@jiro 雪だ",
    ],
)
def test_glossaries_times_and_mentions_are_no_transcripts(write, text):
    assert documents_in(write("a.txt", text)) == [("a.txt", [text], {})]


@pytest.mark.parametrize("column", [None, "text", "utterances.text", "utterances[].text"])
@pytest.mark.parametrize(
    ("name", "saved"), [("a.json", DIALOGUE), ("a.json", [DIALOGUE]), ("a.jsonl", DIALOGUE)]
)
def test_an_utterance_keeps_its_own_and_its_parents_fields(write, name, saved, column):
    assert documents_in(write(name, json.dumps(saved)), text_column=column) == [
        ("d1:1", ["雨だ。"], {"topic": "x", "parent_id": "d1", "speaker": "a", "id": 0}),
        ("d1:2", ["雪だ。"], {"topic": "x", "parent_id": "d1", "speaker": "b", "id": 1}),
    ]


def test_the_diets_json_needs_no_option_and_a_folder_may_hold_other_json(write, corpus_from):
    write("in/speakers.json", '{"甲": {"party": "無"}}')
    meeting = {"meetingRecord": [{"date": "2020", "speechRecord": [{"speaker": "甲", "speech": "雨だ。"}]}]}
    corpus = corpus_from(write("in/a.json", json.dumps(meeting, indent=1)).parent)
    assert json.loads(corpus.sql("from documents")["metadata"][0]) == {"date": "2020", "speaker": "甲"}
    assert corpus.loaded.notes == {"JSON files with no text field skipped (--text-column names one)": 1}


@given(st.lists(st.text().filter(str.strip), max_size=4), st.sampled_from([None, 1]))
def test_a_json_array_is_read_back_with_pythons_nan(tmp_path_factory, texts, indent):
    records = [{"text": text, "n": float("nan")} for text in texts]
    (path := tmp_path_factory.getbasetemp() / "any.json").write_text(json.dumps(records, indent=indent))
    assert [each[1:] for each in documents_in(path)] == [([text], {"n": None}) for text in texts]


def test_the_multi_party_chat_loads_by_speaker(data, corpus_from):
    with zipfile.ZipFile(data / "multi-party-chat" / "dialogues.zip") as archive:
        said = [each for name in archive.namelist() for each in json.loads(archive.read(name))["utterances"]]
    rows = corpus_from(data / "multi-party-chat").sql(
        "select metadata ->> 'interlocutor_id' as who from documents"
    )
    assert sorted(rows["who"]) == sorted(each["interlocutor_id"] for each in said if each["text"].strip())


REFUSED = {
    "scan.pdf": (pdf_file([]), "no text layer"),
    "cut.pdf": (b"%PDF-1.4\n", "not a readable PDF"),
    "a.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), r"old Office file such as \.doc"),
    "locked.docx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "password"),
    "cut.docx": (word_file("")[:-30], "not a readable Word file"),
    "bomb.docx": (word_file(" " * 33_000_000), "expands to more than"),
    "a.rtf": (r"{\rtf1\ansi \'89\'4a}", "an RTF document"),
    "a.png": (b"\x89PNG\r\n", "a picture"),
    "a.tar.gz": (gzip.compress(tarfile.TarInfo("a.txt").tobuf()), "a tar archive"),
    "empty.srt": ("雨だ。", "has no cue"),
    "wiki_00": ('<doc id="1" title="雨">\n雨だ。', "line 1: the article has no </doc>"),
    "which.json": ('{"a": [{"text": "雨"}], "b": [{"text": "雪"}]}', "several fields .*: a.text, b.text"),
    "none.json": ('{"turns": [{"who": "a", "said": "雨"}]}', "Its fields: turns.who, turns.said"),
    "broken.json": ('[\n{"text": "雨"},\n{"text": 雪}]', "line 3: the JSON record is broken"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause_and_no_encoding(write, name):
    content, message = REFUSED[name]
    with pytest.raises(koousql.InputError, match=message) as refusal:
        documents_in(write(name, content))
    assert "--encoding" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("long.pdf", pdf_file([], [], [])),
        ("large.pdf", pdf_file([(0, 0, 9, "雨" * 999)])),
        ("a.docx", word_file("<w:p/>" * 999)),
        ("a.html", "<p>雨" * 999),
        ("a.srt", "雨\n" * 999),
        ("wiki_00", '<doc id="1" title="雨">\n' + "雨\n" * 999 + "</doc>"),
        ("a.txt", "＠題\nA：雨\n" + "雨\n" * 999),
        ("a.json", json.dumps({"utterances": [{"text": "雨"}] * 999})),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_each_reader_stops_at_its_limit(write, monkeypatch, name, content):
    for limit, value in (("LONGEST_LINE", 1000), ("LARGEST_DOCUMENT", 3000), ("MOST_PAGES", 2)):
        monkeypatch.setattr(limits, limit, value)
    with pytest.raises(koousql.InputError, match=r"more than|within 1,000"):
        documents_in(write(name, content))


def test_texts_below_a_records_own_are_named(write, db):
    path = write("posts.jsonl", '{"text": "雨。", "replies": [{"text": "雪。"}, {"text": "霧。"}]}\n')
    assert [note for note in koousql.load(path, db).notes if "replies.text" in note]
    assert koousql.load(path, db, replace=True, text_column="replies.text").sentences == 2
