"""The benchmarks' corpora, built from small clones that are laid out as the real ones are."""

import json
import lzma
import runpy
import zipfile
from pathlib import Path

BUILDER = Path(__file__).parents[1] / "benchmarks" / "build_corpora.py"
INDEX = """\ufeff作品ID,作品名,分類番号,姓,名,役割フラグ,テキストファイルURL
001039,雨,NDC 913,訳,者,翻訳者,https://example.org/cards/000001/files/1039_ruby_2.zip
001039,雨,NDC 913,森,一,著者,https://example.org/cards/000001/files/1039_ruby_2.zip
"""
CONLLU = "# text = 京都府へ\n" + "".join(
    f"{number}\t{word}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n"
    for number, word, misc in ((1, "京都", "NE=B-GPE"), (2, "府", "SpaceAfter=No|NE=L-GPE"), (3, "へ", "_"))
)
SPEECH = {
    "speech_id": "120113950X00120200709_041",
    "date": "2020-07-09",
    "speech_text": "○森君　雨だ。\r\n　雪だ。",
}


def test_corpora_are_built_from_their_clones(write, tmp_path, capsys):
    for name, text in (
        ("1039_ruby_1", "古い版。"),
        ("1039_ruby_2", "　屹度《きっと》降る。\r\n\r\n　止んだ。"),
    ):
        work = f"雨\r\n森一\r\n\r\n{text}\r\n\r\n底本：「雨」\r\n".encode("cp932")
        write(f"aozorabunko_text/cards/000001/files/{name}/{name}.txt", work)
    with zipfile.ZipFile(
        write("aozorabunko/index_pages/list_person_all_extended_utf8.zip", b""), "w"
    ) as index:
        index.writestr("list_person_all_extended_utf8.csv", INDEX)
    for number, texts in ((2, ["雪"]), (1, ["雨", "はい"])):
        dialogue = {"utterances": [{"text": text} for text in texts]}
        write(f"real-persona-chat/real_persona_chat/dialogues/0000{number}.json", json.dumps(dialogue))
    for topic in ("防衛", "国債"):
        write(f"kokkai_analysis/api/data_repr/党/森/{topic}/1.json", json.dumps({"speeches": [SPEECH]}))
    for number, part in enumerate(("train", "dev", "test")):
        write(f"UD_Japanese-GSD/spacy/ja_gsd-ud-{part}.ne.conllu", CONLLU + "\n")
        write(f"WikipediaAnnotatedCorpus/id/{part}.id", f"wiki0010000{number}\n")
        write(f"WikipediaAnnotatedCorpus/knp/wiki0010/wiki0010000{number}.knp", f"# {part}\nEOS\n")

    data = tmp_path / "data"
    runpy.run_path(str(BUILDER))["main"](tmp_path, data, ["aozora", "chat", "diet", "ud-gsd", "wac"])

    def built(name):
        return lzma.decompress((data / name).read_bytes()).decode()

    work = {"id": "1039", "title": "雨", "author": "森一", "ndc": "913", "text": "屹度降る。\n止んだ。"}
    assert json.loads(built("aozora/part-00.jsonl.xz")) == work
    assert "aozora: the clone lacks 6,032" in capsys.readouterr().out
    assert built("chat/real-persona-chat.txt.xz") == "雨\nはい\n\n雪\n\n"
    assert json.loads(built("diet/speeches.jsonl.xz"))["text"] == "雨だ。\n　雪だ。"
    assert (data / "ud-gsd" / "dev.bio").read_text("utf-8") == "京都\tB-GPE\n府\tI-GPE\nへ\tO\n\n"
    assert built("wac/dev.knp.xz") == "# dev\nEOS\n"
