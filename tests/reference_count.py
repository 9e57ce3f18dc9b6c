"""The contingency tables counted in plain Python, from fugashi's nodes and the definitions alone."""

import csv
from collections import Counter, defaultdict
from functools import cache

import fugashi
import unidic_lite

from koousql.koou.rules import SHIPPED

OPEN_NOUNS = {"サ変可能", "形状詞可能", "サ変形状詞可能", "副詞可能"}
FORMAL_NOUNS = set("筈事物訳所為方様") | {"違い", "間違い", "積り", "限り"}


@cache
def tagger():
    return fugashi.Tagger(f"-r '{unidic_lite.DICDIR}/mecabrc' -d '{unidic_lite.DICDIR}'")


@cache
def phrase_rows():
    with (SHIPPED / "phrases.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@cache
def phrases():
    rows = defaultdict(list)
    for row in phrase_rows():
        for spelling in row["spellings"].split():
            rows[spelling].append(row)
    return rows


@cache
def phrase_beginnings():
    return {spelling[:length] for spelling in phrases() for length in range(1, len(spelling) + 1)}


def is_trigger(word):
    is_focus = word.pos2 == "副助詞" and word.lemma in ("しか", "さえ", "すら")
    return word.pos1 == "副詞" or word.pos2 == "係助詞" or is_focus


def in_response(word):
    return (
        word.pos1 in ("動詞", "助動詞", "助詞")
        or word.pos2 == "助動詞語幹"
        or (word.pos1, word.pos2) == ("形容詞", "非自立可能")
        or (word.pos2 == "普通名詞" and (word.pos3 in OPEN_NOUNS or word.lemma in FORMAL_NOUNS))
    )


def in_another_sense(row, first, last, surfaces, words):
    def names(index, edge):
        if not 0 <= index < len(words):
            return {edge}
        return {surfaces[index], *("-".join(words[index][:depth]) for depth in range(1, 5))}

    before, after = names(first - 1, "^"), names(last + 1, "$")
    if first >= 2:
        before.add(surfaces[first - 2] + surfaces[first - 1])
    if last + 2 < len(words):
        after |= {surfaces[last + 1] + each for each in (surfaces[last + 2], words[last + 2].pos1)}
    return bool(before & set(row["unless_after"].split()) or after & set(row["unless_before"].split()))


@cache
def row_of_word(surface, word):
    rows = [row for row in phrase_rows() if row["words"]]
    by_surface = [row for row in rows if surface in row["words"].split()]
    by_lemma = [row for row in rows if row["trigger"] == word.lemma]
    return next(iter((by_surface if word.pos1 == "副詞" else []) + by_lemma), None)


def find_uses(surfaces, words):
    """(first, last, lemma) of each use."""
    matches, ruled_out = {}, set()
    for first in range(len(words)):
        for last in range(first, len(words)):
            if (text := "".join(surfaces[first : last + 1])) not in phrase_beginnings():
                break
            for row in phrases().get(text, []):
                if not in_another_sense(row, first, last, surfaces, words):
                    matches[first, last] = min(matches.get((first, last), row["trigger"]), row["trigger"])
                elif row["trigger"]:
                    ruled_out.add((first, last))
    for (first, last), lemma in matches.items():
        rivals = [(end - start, -start) for start, end in matches if start <= last and end >= first]
        if lemma and max(rivals) == (last - first, -first):
            yield first, last, lemma
    for index, word in enumerate(words):
        if not is_trigger(word) or (index, index) in ruled_out:
            continue
        row = row_of_word(surfaces[index], word)
        if row and in_another_sense(row, index, index, surfaces, words):
            continue
        if not any(first <= index <= last for first, last in matches):
            yield index, index, row["trigger"] if row else word.lemma or surfaces[index]


def count_cells(sentences, min_count):
    spellings, analysed, features = defaultdict(Counter), [], {}
    for sentence in sentences:
        nodes = tagger()(sentence.replace("‼", "！"))  # the dictionary knows only the second
        surfaces = [node.surface for node in nodes]
        words = [
            features.get(node.feature_raw) or features.setdefault(node.feature_raw, node.feature)
            for node in nodes
        ]
        found = list(find_uses(surfaces, words))
        for first, last, lemma in found:
            spellings[lemma]["".join(surfaces[first : last + 1])] += 1
        analysed.append((surfaces, words, found))
    names = {
        lemma: min(seen, key=lambda text, seen=seen: (-seen[text], text)) for lemma, seen in spellings.items()
    }

    with_trigger, with_response, after, anywhere = Counter(), Counter(), Counter(), Counter()
    for surfaces, words, found in analysed:
        last_start = {}
        for start in range(len(words)):
            for stop in range(start + 1, min(start + 5, len(words)) + 1):
                if not in_response(words[stop - 1]):
                    break
                last_start[" ".join(surfaces[start:stop])] = start
        with_response.update(last_start.keys())
        for trigger, end in {names[lemma]: last for _, last, lemma in sorted(found, reverse=True)}.items():
            with_trigger[trigger] += 1
            anywhere.update((trigger, response) for response in last_start)
            after.update((trigger, response) for response, start in last_start.items() if start > end)
    tables = {}
    for (trigger, response), a in after.items():
        if a >= min_count:
            b, c = with_response[response] - anywhere[trigger, response], with_trigger[trigger] - a
            tables[trigger, response] = (a, b, c, len(sentences) - a - b - c)
    return tables
