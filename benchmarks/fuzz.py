"""Fuzz one parser with atheris (pip install atheris). Any error but koousql's own is a finding.

    python benchmarks/fuzz.py TARGET [--seconds 600] [--seeds FILE...] [--keep FOLDER]

TARGET is an input format, or one of: splitter, sheet (gold, coded and every other table), workbook, zip,
rules, any (the format is told by content).
"""

import argparse
import io
import json
import shutil
import sys
import tempfile
import zipfile
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["koousql"]):
    from koousql.entities import sheets as class_tables
    from koousql.errors import KoousqlError
    from koousql.files import metadata
    from koousql.files.discovery import find_sources
    from koousql.files.options import ReadOptions
    from koousql.files.sheets import read_any_sheet
    from koousql.files.source import Source
    from koousql.formats import registry
    from koousql.formats.labelling import labels
    from koousql.koou import gold
    from koousql.koou import sheets as coding
    from koousql.koou.rules import counting_rules, grammar
    from koousql.loading.tokenizing.preparing import prepared
    from koousql.text import splitting

PROSE = "「きっと勝つ！」と言った。３．１４だ．\r\nたぶん雨\nだろう。\n"
TABLE = '題,,\nid,text,n\n1,"雨だ。\n""雪""だ。",2\n2,きっと勝つ,\n'
SEEDS = {
    "jsonl": [
        '{"id": 1, "text": "雨\\u3060。", "a": [1.5, {"b": null}]}\n{"text": null}\n',
        '[{"id": 1, "n": NaN, "utterances": [{"id": 0, "text": "雨。"}, {"text": ["雪"]}, 5]}]',
    ],
    "text": [
        "きっと明日は雨が降るだろうと思っていたが傘\n" * 6
        + "だ。\n\n私 は 行 く 。\n｜屹度《きっと》\u200b\u2f00\n"
    ],
    "html": [
        '<html><title>題</title><h1 class="title">題</h1><div class="main_text"><ruby>雨<rt>あめ</ruby>\n'
        '<img class="gaiji" alt="※(「口」、1-88-81)"><br><pre hidden>a\nb</pre></div>',
    ],
    "docx": [
        '<w:d xmlns:w="w"><w:p><w:rt/><w:t>雨。</w:t><w:tab/><w:txbxContent><w:t>図</w:t></w:txbxContent></w:p></w:d>'
    ],
    "subtitles": [
        "WEBVTT\n\n1\n00:00:01,000 --> 00:00:02,000\n- <i>雨</i><rt>あめ</rt>、\n（甲）{\\an8}雪。→\n\n" * 2
    ],
    "wikiextractor": ['<doc id="1" url="u" title="雨">\n雨\n\n雨&amp;雪だ。\n</doc>\n'],
    "transcript": ["＠場所：車\n＠参加者F1：女性\nF1：雨。＜笑い＞\n雪。\n％注\nＸ：うそ。\n"],
    "chamame": [
        "辞書,文境界,書字形（＝表層形）,語彙素,品詞,活用形\n現,B,雨,雨,名詞,\n現,I,。,。,補助記号,\n"
    ],
    "kytea": ["雨/名詞/あめ \\//補助記号/UNK だ/助動詞/だ 。/補助記号/。\n"],
    "csv": [TABLE, TABLE.replace(",", "\t")],
    "sheet": [
        TABLE.replace(",", ";"),
        "trigger,response,label,judge,メモ\nきっと,〜だろう,○,a,1\n決して,ない,0.0,b,\n",
        "id,trigger,ending,family,exclude\nu1,きっと,∅,,×\nu2,きっと,だろう,推量,\n",
        "form,category,file\nだろう,推量,007\n",
        "corpus,class,system,f1,mentions\na,LOC,x,91.5%,12\na,PER,x,0.5,3\n",
        "class,fe,index,value,label\nLOC,0.5,ci,1e-2,1\n",
    ],
    "rules": [
        "role,family,pattern,before,after\ngroup,V,VERB|ADJ,,\nending,negative,NAI TA? V?,V,STOP\n"
        "fixed,x,KA MO,,\nboundary,,GA,,\npause,,BA,,\nhead,,V,,\ntail,,X,NAI,\n",
        "class,pos,form,lemma,surface,shown\nNAI,助動詞,,ない ず,,\n",
        "family,usual_share,role,trigger,spellings\nnegative,12%,adverb,a,b c\n",
    ],
    "aozora": [
        "題\n著者\n某訳\n\n-------\n【テキスト中に現れる記号について】\n-------\n"
        "｜雨《あめ》※［＃「口」、第3水準1-88-81］※［＃「口」、U+20B9F、1-2］〔cafe'〕／″＼［＃傍点］\n\n"
        "底本：本\n青空文庫作成ファイル：\nこのファイルは、インターネットの図書館、青空文庫で作られました。\n"
    ],
    "mecab": [
        "B\t雨\tアメ\tアメ\t雨\t名詞-普通名詞-一般\t\t\n\t。\t\t\t。\t補助記号-句点\t\t\n",
        "#! DOC 1\n* 0 -1D\n雨\t名詞,普通名詞,一般,*,*,*\t雨\nEOS\n",
        "雨\t名詞,一般,*,*,*,*,雨,アメ,アメ\n。\t記号,句点,*,*,*,*,。,。,。\nEOS\n",
        "雨\tアメ\t雨\t名詞-一般\t\t\nEOS\n",
        "雨\tアメ\tアメ\t雨\t名詞-普通名詞-一般\t\t\t1\nEOS\n",
        'は\t助詞,係助詞,*,*,*,*,ハ,は,は,ワ,は,ワ,和,*,*,*,*,ハ,ハ,ハ,ハ,*,*,*,"a,b",*\nEOS\n',
    ],
    "bccwj": [
        "OC\tOC01_1\t10\t20\t10\t10\t20\t0\t1\tB\t1\t2\t雨\tアメ\t\t和\t名詞\t\t\tアメ\t\t雨\t雨\t雨\tアメ\n"
        * 2
    ],
    "chunagon": [
        "サンプル ID\t連番\t前文脈\tキー\t後文脈\nA\t1\t朝|だ|。#\tきっと\t|雨[名詞]|だろう|。#次\n"
    ],
    "bio": ["京都\tB-LOC\n市\tI-LOC\nへ\tO\n\n雨 O\n"],
    "conllu": ["# text = 京都へ\n1\t京都\t京都\tPROPN\t名詞\t_\t0\troot\t_\tSpaceAfter=No|NE=U-LOC\n\n"],
    "knp": ["# S-ID:a-1\n* -1D\n+ -1D <NE:LOC:京>\n京 きょう 京 名詞 6 地名 4 * 0 * 0 NIL\nEOS\n"],
    "spans": ['{"text": "京都へ", "entities": [{"name": "京都", "span": [0, 2], "type": "地名"}]}\n'],
    "inline": ["<LOCATION>京都</LOCATION>へ行く。\n"],
    "brat": ["T1\tLOC 0 2\t京都\n"],
}
SUFFIXES = {
    "sheet": ".csv",
    "workbook": ".xlsx",
    "zip": ".zip",
    "any": ".txt",
    "splitter": ".txt",
    "rules": ".csv",
}
TABLE_READERS = [
    lambda source: list(read_any_sheet(source).rows),
    lambda source: labels.labels_in(source.path),
    lambda source: metadata.MetadataTable(source.path),
    gold.read_gold,
    coding.read_coded,
    coding.read_own_endings,
    class_tables.read_scores,
    class_tables.read_indices,
]
SHEET_PART = "xl/worksheets/sheet1.xml"


@cache
def workbook_parts() -> dict[str, bytes]:
    import xlsxwriter

    with xlsxwriter.Workbook(packed := io.BytesIO(), {"constant_memory": True}) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["text", "雨だ。", 1.5, True, "=1/0"])
    with zipfile.ZipFile(packed) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook_around(sheet: bytes) -> bytes:
    """A changed byte of a whole workbook would only fail its checksum."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, part in {**workbook_parts(), SHEET_PART: sheet}.items():
            archive.writestr(name, part)
    return packed.getvalue()


def document_around(body: bytes) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", body)
    return packed.getvalue()


def seeds_for(target: str) -> list[bytes]:
    packed = io.BytesIO()
    if target == "workbook":
        packed.write(workbook_parts()[SHEET_PART])
    elif target == "zip":
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("a/雨.txt", PROSE, zipfile.ZIP_DEFLATED)
            archive.writestr("b.txt", PROSE)
    else:
        texts = [text for name in SEEDS for text in SEEDS[name] if target in (name, "any")] or [PROSE]
        return [
            text.encode(encoding, "replace") for text in texts for encoding in ("utf-8", "cp932", "utf-16")
        ]
    return [packed.getvalue()]


def check_splitter(text: str) -> None:
    for one_sentence_a_line in (False, True):
        sentences = splitting.split(text, one_sentence_a_line)
        pieces = [piece for sentence in sentences for piece in splitting.cut_overlong(sentence)]
        assert "".join("".join(pieces).split()) == "".join(text.split())
        assert all(0 < len(piece) <= splitting.LONGEST_SENTENCE for piece in pieces)


def check_reader(source: Source) -> None:
    for document in registry.read(source, registry.format_of(source)):
        json.dumps([document.name, dict(document.metadata)], ensure_ascii=False, default=str).encode()
        for content in prepared(source, document).content:
            if isinstance(content, str):
                content.encode()
                continue
            content.text.encode()
            assert all(0 <= start < stop <= len(content.text) for start, stop, _ in content.mentions)


def check_rules(folder: Path, data: bytes) -> None:
    """The data's length chooses which file it stands for."""
    names = [
        "endings.csv",
        "grammar-unidic.csv",
        "families.csv",
        "adverbs.csv",
        "words-unidic.csv",
        "phrases.csv",
    ]
    (path := folder / names[len(data) % len(names)]).write_bytes(data)
    with suppress(KoousqlError):
        if path.name in names[:3]:
            grammar.read_grammar(["unidic"], folder)
        else:
            counting_rules("unidic", folder)
    path.unlink()


def check(target: str, path: Path, data: bytes) -> None:
    if target == "splitter":
        check_splitter(data.decode(errors="ignore"))
        return
    if target == "rules":
        check_rules(path.parent, data)
        return
    written = path.with_suffix(".ann") if target == "brat" else path
    written.write_bytes({"workbook": workbook_around, "docx": document_around}.get(target, bytes)(data))
    if target in ("sheet", "workbook"):
        for read in TABLE_READERS if target == "sheet" else TABLE_READERS[:1]:
            with suppress(KoousqlError):
                read(Source.of(path))
        return
    with suppress(KoousqlError), tempfile.TemporaryDirectory(dir=path.parent) as spool:
        options = ReadOptions(format=target if target in registry.FORMATS else None)
        for source in find_sources([path], options, registry.is_input, Path(spool), Counter()):
            check_reader(source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=[*registry.FORMATS, *SUFFIXES])
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--seeds", nargs="*", type=Path, default=[], help="more files to start from")
    parser.add_argument("--keep", type=Path, help="a folder for the inputs and findings")
    arguments = parser.parse_args()
    target = arguments.target

    folder = (arguments.keep or Path(tempfile.mkdtemp(prefix="koousql-fuzz-"))) / target
    (inputs := folder / "inputs").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds_for(target)):
        (inputs / f"seed-{number}").write_bytes(seed)
    for file in arguments.seeds:
        shutil.copyfile(file, inputs / file.name)
    path = folder / f"input{SUFFIXES.get(target) or (*registry.module_of(target).SUFFIXES, '.txt')[0]}"
    if target == "brat":
        path.write_text("京都へ行く。\n雨だ。\n", "utf-8")

    # Readers are imported on use, and must be instrumented too.
    with atheris.instrument_imports(include=["koousql"]):
        for format in registry.FORMATS:
            registry.module_of(format)
    flags = [f"-max_total_time={arguments.seconds}", f"-artifact_prefix={folder}/", "-max_len=20000"]
    atheris.Setup([sys.argv[0], str(inputs), "-timeout=60", *flags], lambda data: check(target, path, data))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
