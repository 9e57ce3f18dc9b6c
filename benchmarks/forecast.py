"""How well the probe foretells systems' F and the gain from more data, and how well it finds wrong labels.

    python benchmarks/forecast.py DATA [--only forecast|gain|suspects]

DATA holds ud-gsd/, wnut17/ and entity-benchmarks/sets.tar.xz. Each set in that archive is a folder with
train.bio, test.bio and systems/, converted from HIPE-2022, MasakhaNER 2.0 and neulab/InterpretEval.
"""

import argparse
import random
import tarfile
import tempfile
from itertools import product
from pathlib import Path
from statistics import mean, median

from scipy.stats import spearmanr

import koousql

CHOSEN_ON = ("ajmc-de-coarse", "ajmc-de-fine", "masakha-bbj", "masakha-nya")
# Each with the sign that makes its r positive.
FORECASTS = {"difficulty": -1, "probe_f1": 1, "log_examples": 1, "opacity": -1, "fe": -1}
FEWEST_MENTIONS = 10
BLOCK = 25


def sets_in(data, folder):
    """By name: the training file, the test file, and what gives the systems' F."""
    with tarfile.open(data / "entity-benchmarks" / "sets.tar.xz") as archive:
        archive.extractall(folder / "sets", filter="data")
    gsd, wnut = data / "ud-gsd", data / "wnut17"
    return {
        **{
            each.name: (
                each / "train.bio",
                each / "test.bio",
                {"predictions": sorted(each.glob("systems/*"))},
            )
            for each in sorted((folder / "sets").iterdir())
        },
        "gsd": (gsd / "train.bio", gsd / "dev.bio", {"scores": gsd / "spacy-scores-dev.tsv"}),
        "wnut17": (
            wnut / "wnut17train.conll",
            wnut / "emerging.test.annotated",
            {"predictions": sorted(wnut.glob("submissions/*"))},
        ),
    }


def opened(db, **files):
    for name, path in files.items():
        koousql.load(path, db, name)
    return koousql.open(db, "test")


def sentences_in(path):
    lines = (line if line.strip() else "" for line in path.read_text("utf-8").split("\n"))
    return [block.strip("\n") for block in "\n".join(lines).split("\n\n") if block.strip()]


def forecast(data, folder):
    print("set", "classes", "systems", *FORECASTS, sep="\t")
    found = {}
    for name, (train, test, systems) in sets_in(data, folder).items():
        with opened(folder / f"{name}.duckdb", train=train, test=test) as corpus:
            result = corpus.correlation(train="train", **systems)
        rows = {row["index"]: row for row in result if row["system"] == "MEAN"}
        found[name] = [sign * rows[index]["r"] for index, sign in FORECASTS.items()]
        sizes = rows["difficulty"]["classes"], len(set(result["system"])) - 1
        print(name, *sizes, *(f"{r:.2f}" for r in found[name]), sep="\t")
    held_out = [name for name in found if name not in CHOSEN_ON]
    for title, names in (("chosen on", CHOSEN_ON), ("held out", held_out), ("all", found)):
        for average in (median, mean):
            figures = (f"{average(column):.3f}" for column in zip(*map(found.get, names), strict=True))
            print(f"{average.__name__}, {title}", "", "", *figures, sep="\t")


def gain(data, folder):
    """What the probe's F gained from a quarter of the training set to half, against what it gains from the rest."""
    rows, within = [], []
    for name, (train, test, _) in sets_in(data, folder).items():
        sentences = sentences_in(train)
        blocks = ["\n\n".join(sentences[at : at + BLOCK]) for at in range(0, len(sentences), BLOCK)]
        random.Random(0).shuffle(blocks)
        files = {part: folder / f"{part}.bio" for part in ("quarter", "half", "whole")}
        for path, parts in zip(files.values(), (4, 2, 1), strict=True):
            path.write_text("\n\n".join(blocks[: len(blocks) // parts]), "utf-8")
        with opened(folder / f"{name}-gain.duckdb", **files, test=test) as corpus:
            quarter, half, whole = (
                {row["class"]: row for row in corpus.difficulty(train=each)} for each in files
            )
        own = [
            (
                row["probe_f1"] - quarter[label]["probe_f1"],
                row["difficulty"],
                whole[label]["probe_f1"] - row["probe_f1"],
            )
            for label, row in half.items()
            if label != "ALL" and row["mentions"] >= FEWEST_MENTIONS
        ]
        rows += own
        gains, difficulties, further = zip(*own, strict=True)
        within.append([spearmanr(each, further).statistic for each in (gains, difficulties)])
        print(name, len(own), *(f"{rho:.2f}" for rho in within[-1]), sep="\t")
    *forecasts, further = zip(*rows, strict=True)
    for name, values, rhos in zip(("gain", "difficulty"), forecasts, zip(*within, strict=True), strict=True):
        pooled = spearmanr(values, further)
        print(
            f"{name}: rho {pooled.statistic:.2f} (p {pooled.pvalue:.2g}) over {len(rows)} classes; "
            f"median within a set {median(rhos):.2f}"
        )


def suspects(data, folder):
    """2% of GSD's training mentions get another class; or 2% of its words another tag."""
    for unit, seed in product(("mention", "word"), (7, 8, 9)):
        chance = random.Random(seed)
        sentences = [
            [line.split("\t") for line in each.split("\n")]
            for each in sentences_in(data / "ud-gsd" / "train.bio")
        ]
        tags = sorted({tag for sentence in sentences for _, tag in sentence})
        classes, changed = sorted({tag[2:] for tag in tags} - {""}), {}
        for number, sentence in enumerate(sentences, 1):
            offset, other = 0, None
            for line in sentence:
                word, tag = line
                if unit == "word" and chance.random() < 0.02:
                    line[1] = chance.choice([each for each in tags if each != tag])
                elif unit == "mention":
                    if not tag.startswith("I-"):
                        is_hit = tag != "O" and chance.random() < 0.02
                        other = (
                            chance.choice([each for each in classes if each != tag[2:]]) if is_hit else None
                        )
                    line[1] = tag[:2] + other if other else tag
                if line[1] != tag:
                    changed.setdefault(number, []).append(offset)
                offset += len(word)
        path = folder / "changed.bio"
        path.write_text("\n\n".join("\n".join(map("\t".join, each)) for each in sentences), "utf-8")
        with koousql.open_files(path) as corpus:
            top = corpus.conflicts(suspects=True, top=100)
        hits = 0
        for row in top:
            edges = [
                edge for name, edge in row.items() if name.endswith(("_start", "_stop")) and edge is not None
            ]
            hits += any(min(edges) <= offset < max(edges) for offset in changed.get(row["sentence_id"], ()))
        print(f"suspects, 2% of {unit}s changed: {hits} of the top {len(top)} are those")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["forecast", "gain", "suspects"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (forecast, gain, suspects):
            if options.only in (None, measure.__name__):
                measure(options.data, Path(scratch))
