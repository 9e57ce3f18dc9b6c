"""`check`, on model-written sentences."""

import re
import zipfile

import pytest

import koousql

BROKEN = {
    "私は【決して】《あきらめます》。": "a negative (〜ない)",
    "財布には千円【しか】《あります》。": "a negative (〜ない)",
    "漢字は【ちっとも】《わかりますが》、話すのは好きです。": "a negative (〜ない)",
    "それは【必ずしも】正しい《答えです》。": "a negative (〜ない)",
    "制度は【必ずしも】《同じなのではないか》。": "a negative (〜ない)",
    "先生は「【めったに】《休みます》」と言いました。": "a negative (〜ない)",
    "【たとえ】雨が《降ったら》、行きます。": "a concession (〜ても)",
    "【もし】時間が《あるので》、旅行したいです。": "a condition (〜たら・〜ば・〜なら)",
    "【なぜなら】、日本のアニメが《好きです》。": "a reason (〜からだ)",
}
RIGHT = [
    "私は決してあきらめません。",
    "たとえ雨が降っても、行きます。",
    "なぜなら、好きだからです。",
    "到底無理だ。",
    "到底絶望だ。",
    "にわかには信じがたい。",
    "全然いい。",
    "二度と行くもんか。",
    "行かないよ、決して。",
    "私には偶然としか……",
    "必ずしも痛いから泣くのではない。",
    "なぜなら、時間がないのです。",
    "なぜなら、彼は医者です。人を助けたいからです。",
    "もしものときに備えます。",
    "傘をさして歩きます。",
]


def unmarked(sentence):
    return re.sub("[【】《》]", "", sentence)


@pytest.fixture(scope="module")
def corpus():
    with koousql.open_texts([*map(unmarked, BROKEN), *RIGHT]) as corpus:
        yield corpus


def test_broken_sentences_are_marked_and_right_ones_pass(corpus):
    findings = corpus.check()
    assert dict(zip(findings["sentence"], findings["calls_for"], strict=True)) == BROKEN
    assert findings["found"] == [re.search("《(.*)》", each)[1] for each in BROKEN]


def test_a_finding_gets_a_right_sentence_in_either_language(corpus):
    first = corpus.check(examples=corpus, language="ja").to_dicts()[0]
    assert (first["calls_for"], first["example"]) == ("打ち消し（〜ない）", "私は決してあきらめません。")


def test_a_text_with_no_trigger_has_no_finding(write):
    assert len(koousql.check(write("a.txt", "猫が寝ている。"))) == 0


def test_the_command_counts_word_files_by_level(cli, write, tmp_path):
    essays = {"a": "決して忘れます。千円しかありません。", "b": "決して忘れません。", "c": "決して負けます。"}
    for name, text in essays.items():
        with zipfile.ZipFile(write(f"essays/{name}.docx", ""), "w") as file:
            namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
            body = f"<w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body>"
            file.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}">{body}</w:document>')
    write("levels.csv", "file,level\na,N4\nb,N1\nc,N4\n")
    columns = ("--columns", "trigger,level,uses,errors,documents", "--format", "csv")
    done = cli("check", "essays", "--metadata", "levels.csv", "--group-by", "level", *columns)
    assert done.stdout.split()[1:] == [
        "決して,N1,1,0,0",
        "決して,N4,2,2,2",
        "しか,N4,1,0,0",
        "TOTAL,N1,1,0,0",
        "TOTAL,N4,3,2,2",
    ]
    assert not list(tmp_path.glob("*.duckdb"))


def test_the_excuses_can_be_edited(corpus, write):
    rules = write("rules/check.csv", "triggers,looks_at,pattern\n決して,predicate,^あきらめ\n").parent
    found = corpus.check(rules=rules)["found"]
    assert "絶望だ" in found
    assert "あきらめます" not in found
    write("rules/check.csv", "triggers,looks_at,pattern\n*,after,(無理\n")
    with pytest.raises(koousql.InputError, match=r"2.*no regular expression"):
        corpus.check(rules=rules)
