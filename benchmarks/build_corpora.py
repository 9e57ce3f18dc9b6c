"""Builds the folder of corpora that the benchmarks, the manual and the tests read.

    python benchmarks/build_corpora.py CLONES DATA [CORPUS...]

CLONES holds clones of the public repositories; docs/performance.md lists them. By default, every corpus
whose clones are there is built. selection/ names the works and speeches that the published figures rest on.
"""

import argparse
import csv
import io
import json
import lzma
import re
import shutil
import sys
import zipfile
from pathlib import Path, PurePosixPath

from koousql.files.options import ReadOptions
from koousql.files.source import Source
from koousql.formats import registry

SELECTION = Path(__file__).with_name("selection")
# As Aozora serves them, for the tests of its markup.
ORIGINALS = "127_ruby_150 1567_ruby_4948 43737_ruby_19028 454_ruby 605_ruby_20933 624_ruby_5668 752_ruby_2438"
SPEAKER = re.compile(r"^○\S+\s")


def aozora(target, texts, site):
    """A part for each line of the selection. The site's index has each work's metadata and current file."""
    with zipfile.ZipFile(site / "index_pages" / "list_person_all_extended_utf8.zip") as archive:
        rows = list(csv.DictReader(io.TextIOWrapper(archive.open(archive.namelist()[0]), "utf-8-sig")))
    index = {}
    for row in sorted(rows, key=lambda row: row["役割フラグ"] != "著者"):
        index.setdefault(row["作品ID"].lstrip("0"), row)
    files = aozora_files(texts)
    names = {id: PurePosixPath(row["テキストファイルURL"]).stem for id, row in index.items()}
    paths = {id: files[name] for id, name in names.items() if name in files}
    for number, ids in enumerate(selected("aozora", paths)):
        write(
            target / f"part-{number:02}.jsonl.xz", (json_line(work(id, index[id], paths[id])) for id in ids)
        )


def work(id, row, path):
    documents = registry.read(Source.of(path, ReadOptions(format="aozora")), "aozora")
    lines = (line.strip() for each in documents for line in "".join(each.content).split("\n"))
    return {
        "id": id,
        "title": row["作品名"],
        "author": row["姓"] + row["名"],
        "ndc": row["分類番号"].removeprefix("NDC "),
        "text": "\n".join(filter(None, lines)),
    }


def aozora_original(target, texts):
    files = aozora_files(texts)
    for name in ORIGINALS.split():
        shutil.copy(files[name], target)


def aozora_old_kana(target, texts):
    files = aozora_files(texts)
    with zipfile.ZipFile(target / "works.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for names in selected("aozora-old-kana", files):
            for name in names:
                archive.write(files[name], files[name].name)


def aozora_files(texts):
    return {path.parent.name: path for path in texts.glob("cards/*/files/*/*.txt")}


def chat(target, clone):
    """An utterance a line, and a blank line after each dialogue."""
    dialogues = (
        json.loads(path.read_bytes()) for path in sorted(clone.glob("real_persona_chat/dialogues/*.json"))
    )
    write(
        target / "real-persona-chat.txt.xz",
        ("".join(each["text"] + "\n" for each in dialogue["utterances"]) + "\n" for dialogue in dialogues),
    )


def diet(target, clone):
    speeches = {
        speech["speech_id"]: {
            "id": speech["speech_id"],
            "date": speech["date"],
            "text": SPEAKER.sub("", speech["speech_text"]).replace("\r\n", "\n").strip(),
        }
        for path in clone.glob("api/data_repr/*/*/*/*.json")
        for speech in json.loads(path.read_bytes())["speeches"]
    }
    lines = (json_line(speeches[id]) for ids in selected("diet", speeches) for id in ids)
    write(target / "speeches.jsonl.xz", lines)


def ud_gsd(target, clone):
    for part in ("train", "dev"):
        path = next(clone.rglob(f"ja_gsd-ud-{part}.ne.conllu"))
        rows = (line.split("\t") for line in path.read_text("utf-8").split("\n") if not line.startswith("#"))
        (target / f"{part}.bio").write_bytes("\n".join(map(bio_line, rows)).encode())
    shutil.copy(path, target)


def bio_line(cells):
    if len(cells) == 1:
        return ""
    tag = re.search(r"\bNE=([BILU])(-[^|]+)", cells[9])
    return f"{cells[1]}\t{('B' if tag[1] in 'BU' else 'I') + tag[2] if tag else 'O'}"


def wac(target, clone):
    files = {path.stem: path for path in clone.glob("knp/*/*.knp")}
    for part in ("train", "dev", "test"):
        ids = sorted((clone / "id" / f"{part}.id").read_text("utf-8").split())
        write(target / f"{part}.knp.xz", (files[id].read_text("utf-8") for id in ids))


def wnut17(target, clone):
    shutil.copytree(clone / "submissions", target / "submissions", dirs_exist_ok=True)
    for name in ("emerging.test.annotated", "wnut17train.conll"):
        shutil.copy(clone / name, target)


def stockmark(target, clone):
    shutil.copy(clone / "ner.json", target)


# Each corpus's builder, and the clones that it takes.
CORPORA = {
    "aozora": (aozora, "aozorabunko_text", "aozorabunko"),
    "aozora-original": (aozora_original, "aozorabunko_text"),
    "aozora-old-kana": (aozora_old_kana, "aozorabunko_text"),
    "chat": (chat, "real-persona-chat"),
    "diet": (diet, "kokkai_analysis"),
    "ud-gsd": (ud_gsd, "UD_Japanese-GSD"),
    "wac": (wac, "WikipediaAnnotatedCorpus"),
    "wnut17": (wnut17, "emerging_entities_17"),
    "stockmark": (stockmark, "ner-wikipedia-dataset"),
}


def selected(corpus, found):
    """The selection's lines, without the names that the clone lacks."""
    lines = [line.split() for line in (SELECTION / f"{corpus}.txt").read_text("utf-8").splitlines()]
    if missing := [name for line in lines for name in line if name not in found]:
        print(f"{corpus}: the clone lacks {len(missing):,} of the selection, such as {missing[0]}")
    return [[name for name in line if name in found] for line in lines]


def json_line(record):
    return json.dumps(record, ensure_ascii=False) + "\n"


def write(path, texts):
    with lzma.open(path, "wt", encoding="utf-8", newline="") as file:
        file.writelines(texts)


def main(clones, data, corpora):
    for corpus in corpora or CORPORA:
        build, *needed = CORPORA[corpus]
        if absent := [name for name in needed if not (clones / name).is_dir()]:
            (sys.exit if corpora else print)(f"{corpus}: not built, since there is no {clones / absent[0]}")
            continue
        (data / corpus).mkdir(parents=True, exist_ok=True)
        build(data / corpus, *(clones / name for name in needed))
        print(f"{corpus}: built")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpora", nargs="*", metavar="corpus", help=", ".join(CORPORA))
    options = parser.parse_args()
    if unknown := set(options.corpora) - set(CORPORA):
        parser.error(f"there is no corpus {unknown.pop()}")
    main(**vars(options))
