"""How often a link is right, in four genres.

    python benchmarks/links.py load DATA DB       loads the four corpora
    python benchmarks/links.py draw DB [SEED]     prints uses that have no label yet, without their links
    python benchmarks/links.py score DB [--show]  scores the links against link_labels.csv

The labels are model-labelled. Each is the family that answers the use, by the lexicon's scheme for a listed trigger;
two where both readings are sound; or × where it is no use of that word, so that any link is wrong. A use is named
by a digest of its sentence and its place there. The rules were written on Aozora's parts 00 to 02 and on the other
corpora's sentences that have an even checksum; uses are drawn from the rest.
"""

import csv
import hashlib
import random
import sys
import zlib
from collections import defaultdict
from itertools import chain, zip_longest
from pathlib import Path

from scipy.stats import binomtest

import koousql

GENRES = {
    "aozora": "aozora/part-0[3-8]*",
    "chat": "chat/*.xz",
    "diet": "diet/*.xz",
    "old": "aozora-old-kana/works.zip",
}
LISTED_USES, UNLISTED_USES = 150, 25  # in each genre
FEWEST_USES_IF_UNLISTED = 50
LABELS = Path(__file__).with_name("link_labels.csv")


def load(data, db):
    for genre, pattern in GENRES.items():
        koousql.load(sorted(Path(data).glob(pattern)), db, genre, replace=True)


def sentence_of(use):
    return use["before"] + use["key"] + use["after"]


def name_of(use):
    return f"{hashlib.md5(sentence_of(use).encode()).hexdigest()[:10]}:{len(use['before'])}"


def labelled():
    with LABELS.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def evenly(corpus, triggers, size, generator):
    """One use of each trigger in a random order, then a second of each, and so on."""
    of_trigger = defaultdict(list)
    seen = {each["use"] for each in labelled()}
    for use in corpus.uses(triggers, sample=40, seed=generator.randrange(10**6)):
        if zlib.crc32(sentence_of(use).encode()) % 2 and name_of(use) not in seen:
            of_trigger[use["trigger"]].append(use)
    shuffled = [generator.sample(uses, len(uses)) for uses in of_trigger.values()]
    generator.shuffle(shuffled)
    return list({name_of(use): use for use in chain.from_iterable(zip_longest(*shuffled)) if use}.values())[
        :size
    ]


def draw(db, seed="1"):
    generator = random.Random(int(seed))
    sheet = csv.writer(sys.stdout, lineterminator="\n")
    sheet.writerow(["genre", "kind", "trigger", "use", "family", "before", "key", "after"])
    for genre in GENRES:
        with koousql.open(db, genre) as corpus:
            ranked = sorted(
                corpus.triggers(top=0, min_uses=1, particles=True), key=lambda row: row["trigger"]
            )
            adverbs = set(corpus.triggers(top=0, min_uses=FEWEST_USES_IF_UNLISTED)["trigger"])
            listed = [row["trigger"] for row in ranked if row["listed"]]
            unlisted = sorted(adverbs.difference(listed))
            for kind, triggers, size in (
                ("listed", listed, LISTED_USES),
                ("unlisted", unlisted, UNLISTED_USES),
            ):
                for use in evenly(corpus, triggers, size, generator):
                    sheet.writerow(
                        [
                            genre,
                            kind,
                            use["trigger"],
                            name_of(use),
                            "",
                            use["before"],
                            use["key"],
                            use["after"],
                        ]
                    )


def links(corpus, labels, **options):
    """A use that the rules no longer find has no link."""
    found = {
        name_of(use): use for use in corpus.uses(sorted({each["trigger"] for each in labels}), **options)
    }
    return [found.get(each["use"]) for each in labels]


def is_right(label, use):
    return (
        label["family"] == "×" if use is None else use["family"].replace(" ", "-") in label["family"].split()
    )


def score(db, *show):
    labels = labelled()
    outcomes = defaultdict(list)
    for genre in GENRES:
        listed, unlisted = (
            [each for each in labels if (each["genre"], each["kind"]) == (genre, kind)]
            for kind in ("listed", "unlisted")
        )
        with koousql.open(db, genre) as corpus:
            in_corpus = links(corpus, listed)
            outcomes[genre] = list(map(is_right, listed, in_corpus, strict=True))
            outcomes["unlisted"] += map(is_right, unlisted, links(corpus, unlisted), strict=True)
            outcomes["--discover"] += map(is_right, listed, links(corpus, listed, discover=True), strict=True)
            print(f"{genre}, top 20 under --discover:", *corpus.triggers(top=20, discover=True)["trigger"])
        found = [(label, use) for label, use in zip(listed, in_corpus, strict=True) if use]
        with koousql.open_texts([sentence_of(use) for _, use in found]) as corpus:
            alone = links(corpus, [{**label, "trigger": use["key"]} for label, use in found])
        for (label, use), lone in zip(found, alone, strict=True):
            is_same = lone is not None and all(use[key] == lone[key] for key in ("family", "distance"))
            outcomes["the same when loaded alone"].append(is_same)
            if show and not (is_same and is_right(label, use)):
                print(
                    label["family"],
                    use["family"],
                    lone and lone["family"],
                    use["key"],
                    sentence_of(use)[:200],
                )
    for name, right in outcomes.items():
        low, high = binomtest(sum(right), len(right)).proportion_ci(method="wilson")
        print(f"{name}: {sum(right)} of {len(right)}, {sum(right) / len(right):.1%} [{low:.1%}, {high:.1%}]")


if __name__ == "__main__":
    {"load": load, "draw": draw, "score": score}[sys.argv[1]](*sys.argv[2:])
