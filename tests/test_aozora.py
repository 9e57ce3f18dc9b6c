import gzip
import io
import re
import zipfile

import pytest
from helpers import documents_in, texts
from hypothesis import given
from hypothesis import strategies as st

import koousql

RULE = "-" * 55
WORK = f"""雨の日
副題
山田太郎
鈴木花子訳

{RULE}
【テキスト中に現れる記号について】

《》：ルビ
{RULE}

{{}}



底本：「雨の本」
入力：某
青空文庫作成ファイル：
このファイルは、インターネットの図書館、青空文庫で作られました。
"""
MARKUP = {
    "雨だ。": "雨だ。",
    "\n": "\n",
    "所々｜丹塗《にぬり》": "所々丹塗",
    "［＃５字下げ］": "",
    "※［＃「てへん＋丑」、第4水準2-12-93］": "扭",
    "※［＃「目＋匡」、第3水準1-88-81］《まぶた》": "眶",
    "※［＃「口＋七」、U+20B9F、12-3］": "𠮟",
    "［＃「※［＃「目＋匡」、第3水準1-88-81］」に傍点］": "",
    "※［＃始め二重山括弧、1-1-52］題※［＃終わり二重山括弧、1-1-53］": "《題》",
    "※［＃「魚＋何」、183-7］": "〓",
    "※［＃小書き平仮名ん、183-7］": "ん",
    "しみ／″＼": "しみ〴〵",
    "〔Franc,ois e'te'〕": "François été",
    "〔Paris〕": "〔Paris〕",
    "※印": "※印",
}


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@given(st.lists(st.sampled_from(list(MARKUP))))
def test_markup_goes_and_text_stays(tmp_path_factory, pieces):
    (path := tmp_path_factory.getbasetemp() / "work.txt").write_text(WORK.format("".join(pieces)), "cp932")
    ((_, (text,), metadata),) = documents_in(path)
    assert text.strip() == "".join(map(MARKUP.get, pieces)).strip()
    assert metadata == {
        "title": "雨の日",
        "subtitle": "副題",
        "author": "山田太郎",
        "contributors": "鈴木花子訳",
    }


def test_a_work_without_a_legend_is_known_by_its_footer(write):
    body = "雨だ。\n底本：と書いた。\n" + "雪だ。\n" * 20_000
    work = re.sub(f"(?s){RULE}.*{RULE}", "", WORK).format(body)
    for path in (write("a.txt", work.encode("cp932")), write("a.txt.gz", gzip.compress(work.encode()))):
        assert documents_in(path)[0][1][0].strip() == body.strip()


def test_joined_works_stay_apart(write):
    documents = documents_in(write("all.txt", WORK.format("雨だ。") + WORK.format("雪だ。")))
    assert [(name, text.strip()) for name, (text,), _ in documents] == [
        ("all.txt", "雨だ。"),
        ("all.txt:2", "雪だ。"),
    ]


def test_the_seven_originals_keep_their_text_and_lose_their_markup(data, corpus_from):
    corpus = corpus_from(data / "aozora-original")
    documents = corpus.sql("select document, metadata ->> 'author' as author from documents order by 1")
    assert documents["author"][:4] == ["芥川龍之介", "太宰治", "宮沢賢治", "宮沢賢治"]
    assert len(documents["author"]) == 7
    for name in documents["document"]:
        query = "select coalesce(original, text) as text from sentences join documents using (document_id)"
        loaded = "".join(corpus.sql(f"{query} where document = '{name}' order by sentence_id")["text"])
        assert not re.search("[《》｜［］＃※〓]|底本|青空文庫", loaded)
        body = (data / "aozora-original" / name).read_text("cp932").split(RULE)[2].split("\n底本：")[0]
        # The stretches between any marks, found without knowing what the marks mean.
        stretches = re.split(r"《.*?》|※?［.*?］|〔[ -~]*〕|[｜\s]", body)
        position = 0
        for stretch in stretches:
            position = loaded.index(stretch, position) + len(stretch)
        assert position == len(loaded)
        assert len(loaded) - len("".join(stretches)) < 0.01 * len(loaded)


def test_a_zip_is_read_as_a_folder(write, corpus_from):
    work = WORK.format("雨《あめ》だ。").encode("cp932")
    packed = zipped({"AAAA.txt": work, "fig.png": "x", "__MACOSX/._a.txt": "x", "../up.txt": "雪だ。"})
    corpus = corpus_from(write("in/1_ruby.zip", packed.replace(b"AAAA", "表示".encode("cp932"))).parent)
    assert texts(corpus) == ["雪だ。", "雨だ。"]
    names = corpus.sql("from documents order by document_id")["document"]
    assert names == ["1_ruby.zip/up.txt", "1_ruby.zip/表示.txt"]
    assert sum(corpus.loaded.notes.values()) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"a.txt": "雨。"})[:-30], "cannot be unpacked"),
        (zipped({"a.txt": "雨。", "./a.txt": "雪。"}), "two files of the same name"),
        (zipped({"b.zip": zipped({"a.txt": "雨。"})}), "inside a zip file"),
        (zipped({"..": "雨。"}), "no proper name"),
    ],
    ids=range(4),
)
def test_a_bad_zip_is_refused(write, db, content, message):
    with pytest.raises(koousql.InputError, match=message):
        koousql.load(write("a.zip", content), db)


@pytest.mark.parametrize("legend", [True, False])
def test_rarer_headers_footers_characters_and_glosses(write, legend):
    work = WORK.replace("副題", "副題だ。").replace("作成ファイル", "収録ファイル")
    work = work if legend else re.sub(f"(?s){RULE}.*{RULE}", "", work)
    body = "噓だ。𠂉だ。決して［＃割り注］注だ［＃改行］よ［＃割り注終わり］行かない。"
    ((_, (text,), metadata),) = documents_in(write("a.txt", work.format(body).encode("shift_jis_2004")))
    assert text.strip() == "噓だ。𠂉だ。決して（注だよ）行かない。"
    assert (metadata["title"], metadata["subtitle"], metadata["author"]) == ("雨の日", "副題だ。", "山田太郎")
