"""Patterns, against a matcher that tries every way word by word, and against counts made by hand."""

import random
import re
from collections import Counter
from itertools import accumulate
from math import inf
from typing import NamedTuple

import pytest

import koousql
from koousql import KoousqlError

TEXTS = [
    "せっかく来たのに、雨が降っている。",
    "折角朝早く起きて作ったのに、誰も食べない。",
    "「全然おもしろくない」と彼は言った。",
    "この本は全然難しくないが、あの本は全然高い。",
    "決して行かない。絶対に行かない。けっして忘れません。",
    "明日の朝、きっと雨が降るだろう。屹度来る。",
    "雨雨雨雨雨、雪の朝の雨の朝。",
    "勉強しなければならないのかもしれない。早くしろ。",
    "彼は it's 5% (笑) と書いた。",
]


@pytest.fixture(scope="module")
def corpus():
    with koousql.open_texts(TEXTS) as opened:
        yield opened


@pytest.fixture(scope="module")
def sentences(corpus):
    found = {}
    for word in corpus.sql("from tokens order by sentence_id, position"):
        found.setdefault(word["sentence_id"], []).append(word)
    return found


def matches(corpus, pattern, **options):
    return list(corpus.find(pattern, top=0, **options)["match"])


class Drawn(NamedTuple):
    """`ends(words, start)` yields each place where it can end, the preferred first."""

    typed: str
    ends: object
    longest: float


def draw_test(rng, words, depth=2):
    word, kind = rng.choice(words), rng.randrange(6 if depth else 3)
    if kind == 0:
        name = word["pos"].split("-")[0]
        return name, lambda each: name in each["pos"].split("-")
    if kind in (1, 2):
        column = rng.choice(["surface", "lemma", "pos", "conjugation_form"])
        value = word[column] or ""
        regex = re.escape(value) if kind == 1 else f"{re.escape(value[:1])}.*"
        return f'{column}="{regex}"', lambda each: bool(re.fullmatch(regex, each[column] or ""))
    (one, first), (other, second) = (draw_test(rng, words, depth - 1) for _ in range(2))
    return [
        (f"!({one})", lambda each: not first(each)),
        (f"({one} & {other})", lambda each: first(each) and second(each)),
        (f"({one} | {other})", lambda each: first(each) or second(each)),
    ][kind - 3]


def word_of(typed, passes):
    return Drawn(f"[{typed}]", lambda words, at: [at + 1] * (at < len(words) and passes(words[at])), 1)


def text_of(text):
    def ends(words, at):
        spelled = accumulate(each["surface"] for each in words[at:])
        return [at + count for count, each in enumerate(spelled, 1) if each == text]

    return Drawn(f"({text})", ends, len(text))


def series_of(parts):
    def ends(words, at, rest=parts):
        if not rest:
            yield at
            return
        for middle in rest[0].ends(words, at):
            yield from ends(words, middle, rest[1:])

    return Drawn(" ".join(each.typed for each in parts), ends, sum(each.longest for each in parts))


def repeat_of(part, mark, least, most):
    def ends(words, at, done=0):
        for middle in part.ends(words, at) if done < most else ():
            yield from ends(words, middle, done + 1)
        if done >= least:
            yield at

    return Drawn(f"({part.typed}){mark}", ends, most * part.longest)


def draw(rng, sentences, depth=2):
    """A pattern that matches at least one word."""
    words = rng.choice(sentences)
    kind = rng.randrange(6 if depth else 2) if depth < 2 else rng.randrange(2, 6)
    if kind == 0:
        return word_of(*draw_test(rng, words)) if rng.random() < 0.85 else word_of("", lambda _: True)
    if kind == 1:
        start = rng.randrange(len(words) - 1)
        text = "".join(each["surface"] for each in words[start : start + rng.randint(2, 5)])
        return text_of(text if re.fullmatch(r"[\w、。]+", text) else "の朝")
    one, other = draw(rng, sentences, depth - 1), draw(rng, sentences, depth - 1)
    if kind == 2:
        ordered = sorted([one, other], key=lambda each: -each.longest)
        return Drawn(
            f"({one.typed} | {other.typed})",
            lambda words, at: (end for each in ordered for end in each.ends(words, at)),
            ordered[0].longest,
        )
    if kind == 3:
        return series_of([one, Drawn("…", lambda words, at: range(at, len(words) + 1), inf), other])
    count = rng.choice(
        [("?", 0, 1), ("*", 0, inf), ("+", 1, inf), ("{1,2}", 1, 2), ("{,3}", 0, 3), ("{2}", 2, 2)]
    )
    return series_of([one, repeat_of(other, *count)][:: 1 if kind == 4 else -1])


@pytest.mark.parametrize("seed", range(4))
def test_matches_are_those_of_a_matcher_that_tries_every_way(corpus, sentences, seed):
    rng, total = random.Random(seed), 0
    for _ in range(15):
        pattern, expected = draw(rng, list(sentences.values())), []
        for sentence_id, words in sentences.items():
            at = 0
            while at < len(words):
                if end := next(iter(pattern.ends(words, at)), None):
                    expected.append((sentence_id, at + 1, end))
                at = end or at + 1
        found = corpus.find(pattern.typed, top=0)
        places = [(row["sentence_id"], row["first_position"], row["last_position"]) for row in found]
        assert places == expected, pattern.typed
        total += len(expected)
    assert total > 15


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("せっかく … [動詞] た のに", ["せっかく来たのに", "折角朝早く起きて作ったのに"]),
        ("せっかく...［動詞］　たのに", ["せっかく来たのに", "折角朝早く起きて作ったのに"]),
        ('[lemma="全然"] [pos="形容詞.*"]', ["全然おもしろく", "全然難しく", "全然高い"]),
        ("[lemma=全然] [pos=形容詞.*&word!=高い|難しく]", ["全然おもしろく"]),
        ("[word=雪|lemma=本]", ["本", "本", "雪"]),
        ("決して|絶対|絶対に", ["決して", "絶対に", "けっして"]),
        ("屹と", ["きっと", "屹度"]),
        ("なけ ればなら ない", ["なければならない"]),
        ("の朝 の", ["の朝の"]),
        ("日の朝", []),
        ("[する]", ["し", "しろ"]),
        ("[命令形]", ["しろ"]),
        ('"IT"%c "\'" []', ["it's"]),
        ("のに [] [] 。 決して", []),
        ("""[word="'; drop table x; --"] | 雪""", ["雪"]),
    ],
)
def test_the_language(corpus, pattern, expected):
    assert matches(corpus, pattern) == expected


def test_counts_by_label_and_group(corpus):
    found = corpus.find("全然 a:[形容詞] (n:[無い])?", count_by="a.lemma, n", group_by="in_quote")
    assert [(row["in_quote"], row["a.lemma"], row["n"], row["uses"]) for row in found] == [
        (False, "難しい", "ない", 1),
        (False, "高い", "", 1),
        (True, "面白い", "ない", 1),
    ]


def test_counts_and_rates_are_those_of_the_tokens(corpus, sentences):
    words = [word for each in sentences.values() for word in each]
    verbs = Counter(word["lemma"] for word in words if word["pos"].startswith("動詞"))
    found = corpus.find("[動詞]", count_by="lemma", top=0)
    assert {row["lemma"]: row["per_million"] for row in found} == pytest.approx(
        {lemma: 1e6 * uses / len(words) for lemma, uses in verbs.items()}
    )


def test_lines_are_sorted_by_their_neighbours_before_the_first_are_taken(corpus):
    assert [row["after"][:2] for row in corpus.find("全然", sort="right")] == ["おも", "難し", "高い"]
    (first,) = corpus.find("[名詞] の朝", sort="match", top=1)
    assert (first["before"], first["match"], first["after"][:2]) == ("", "明日の朝", "、き")
    assert [row["before"][-3:] for row in corpus.find("本 は", sort="left")] == ["、あの", "この"]


def test_a_larger_sample_holds_the_smaller(corpus):
    few, more = (corpus.find("[名詞]", sample=size, seed=5) for size in (3, 9))
    assert len(few) == 3 and all(row in list(more) for row in few)
    assert few.notes[0].startswith("A random 3 of ")


def test_a_pattern_is_a_trigger(corpus):
    assert [
        (row["trigger"], row["uses"]) for row in corpus.frequency(["決して|絶対に", "全然 [形容詞]", "(笑)"])
    ] == [
        ("決して|絶対に", 3),
        ("全然 [形容詞]", 3),
        ("(笑)", 1),
    ]
    assert [row["trigger"] for row in corpus.examples("決して|絶対に")] == ["決して", "絶対に", "けっして"]
    assert {row["family"]: row["uses"] for row in corpus.endings("決して|絶対に", families=True)} == {
        "negative": 3
    }
    pairs = {row["response"]: (row["a"], row["c"]) for row in corpus.measures("決して|絶対に", min_count=2)}
    assert pairs["行かない"] == (2, 1)


def test_a_phrase_is_found_as_the_stored_macro_finds_it_in_either_spelling(corpus_of):
    corpus = corpus_of("さう思つてゐるのだらう。", "彼はさう言つたのであらう。", "私は笑つてゐる。")
    for phrase, uses in (("てゐる", 2), ("ている", 2), ("思って", 1)):
        assert corpus.frequency(phrase)["uses"] == [uses]
        assert len(corpus.sql(f"from uses('{phrase}')")) == len(corpus.find(phrase)) == uses


def test_collocates_have_two_spans(corpus):
    def near(**spans):
        return {row["lemma"]: row["a"] for row in corpus.collocates("全然", min_count=1, **spans)}

    assert near(left=0, right=1) == {"面白い": 1, "難しい": 1, "高い": 1}
    assert near(left=2, right=0) == {"本": 2, "は": 2, "「": 1}
    assert near(left=2, right=0, where="not in_quote", pos="名詞") == {"本": 2}
    stored = corpus.sql("select lemma, a from collocates('全然', left_span := 2, right_span := 0)")
    assert {row["lemma"]: row["a"] for row in stored} == near(left=2, right=0)


@pytest.mark.parametrize(
    ("pattern", "pointed_at", "said"),
    [
        ('[lemma="雨" [名詞]', "[名詞]", "expected"),
        ('雨 [lema="雨"]', "lema", 'Did you mean "lemma"'),
        ('雨 [lemma="("]', '"("', "no regular expression"),
        ("雨 [pos=動詞]", "動詞", "動詞-一般"),
        ("[lemma=きっと]", "きっと", "The nearest: 急度"),
        ("[形容辞]", "形容辞", "The nearest: 形容詞"),
        ("雨 []{3,1}", "{3,1}", "allows nothing"),
        ("雨 ([]{30}){30}", "{30}", "over 500 words"),
        ("(v:[動詞] て)+", "v:", "inside a repeat"),
        ("v:雨 v:[]", "v:[]", "is taken"),
        ("雨? []*", "雨", "no word at all"),
        ("雨 …", "…", "between two words"),
        ("(" * 300 + "雨" + ")" * 300, "(" * 290 + "雨", "10 deep"),
        ("が " + "雨" * 101, "雨", "over 100 characters"),
    ],
    ids=range(14),
)
def test_a_wrong_pattern_is_pointed_at(corpus, pattern, pointed_at, said):
    with pytest.raises(KoousqlError) as error:
        corpus.find(pattern)
    columns = len(pattern[: pattern.index(pointed_at)].encode("cp932"))
    assert f"\n  {pattern}\n  {' ' * columns}^\n" in str(error.value) and said in str(error.value)


def test_a_lacking_value_is_a_note_if_the_rest_matches(corpus):
    found = corpus.find("[lemma=雪 | lemma=霰]")
    assert len(found) == 1 and 'has no lemma "霰"' in found.notes[0]


def test_a_pattern_that_backtracking_would_never_finish(corpus_of):
    corpus = corpus_of("雨、" * 400 + "雪")
    assert not corpus.find("(([]+)+ [])+ 雪 雪")
    with pytest.raises(KoousqlError, match="1,000 characters"):
        corpus.find("雨 " * 600)


def test_the_command_and_its_sql(cli, write, db):
    cli("load", write("a.txt", "\n".join(TEXTS)))
    arguments = ["query", "find", "全然 a:[形容詞]", "--count-by", "a.lemma", "--columns", "a.lemma,uses"]
    assert cli(*arguments, "--format", "csv").stdout.split()[1:] == ["難しい,1", "面白い,1", "高い,1"]
    with koousql.open(db) as corpus:
        assert corpus.sql(corpus.find("雪 の []").sql)["match"] == ["雪の朝"]
