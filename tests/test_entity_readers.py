import json
import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from koousql import InputError
from koousql.files.options import ReadOptions
from koousql.files.source import Source
from koousql.formats import registry

REUSES_FILES = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(write):
    """read(name, content) gives the sentences, and leaves the notes in read.notes."""

    def read(name, content=None, **options):
        source = Source.of(name if content is None else write(name, content), ReadOptions(**options))
        read.format, read.notes = registry.format_of(source), source.notes
        return [sentence for document in registry.read(source, read.format) for sentence in document.content]

    return read


def found(sentences):
    return [(each.text[start:stop], label) for each in sentences for start, stop, label in each.mentions]


def tagged(tags):
    return "".join(f"{word}\t{tag}\n" for word, tag in zip("あいうえお", tags.split(), strict=False))


def in_every_format(sentences):
    """Files by name, for sentences that are lists of (words, class or None)."""
    files = Counter(
        dict.fromkeys(["a.bio", "a.conllu", "a.knp", "a.jsonl", "inline.txt", "b.ann", "b.txt"], "")
    )
    files = dict(files)
    for chunks in sentences:
        text, spans, number = "", [], 0
        for words, label in chunks:
            phrase = "".join(words)
            files["a.knp"] += f"+ -1D <NE:{label}:{phrase}>\n" if label else "+ -1D\n"
            files["inline.txt"] += f'<ENAMEX TYPE="{label}">{phrase}</ENAMEX>' if label else phrase
            for place, word in enumerate(words):
                tag, number = f"{'I' if place else 'B'}-{label}" if label else "O", number + 1
                files["a.bio"] += f"{word}\t{tag}\n"
                files["a.conllu"] += f"{number}\t{word}\t_\t_\t_\t_\t0\t_\t_\tSpaceAfter=No|NE={tag}\n"
                files["a.knp"] += f"{word} よみ {word} 名詞 6 普通名詞 1 * 0 * 0 NIL\n"
            if label:
                spans.append({"start": len(text), "end": len(text + phrase), "label": label, "text": phrase})
                start = len(files["b.txt"] + text)
                files["b.ann"] += f"T{start}\t{label} {start} {start + len(phrase)}\t{phrase}\n"
            text += phrase
        files["a.jsonl"] += json.dumps({"text": text, "label": spans}) + "\n"
        for name, end in {
            "a.bio": "",
            "a.conllu": "",
            "a.knp": "EOS",
            "inline.txt": "",
            "b.txt": text,
        }.items():
            files[name] += end + "\n"
    return files


FORMAT_OF = {
    "a.bio": "bio",
    "a.conllu": "conllu",
    "a.knp": "knp",
    "a.jsonl": "spans",
    "inline.txt": "inline",
    "b.txt": "brat",
}
CHUNKS = st.tuples(
    st.lists(st.text("京都𠮷。あ", min_size=1, max_size=3), min_size=1, max_size=3),
    st.sampled_from([None, "LOC", "creative-work", "人名"]),
)


@REUSES_FILES
@given(st.lists(st.lists(CHUNKS, min_size=1, max_size=4), min_size=1, max_size=3))
def test_every_format_gives_the_mentions_that_were_written(read, write, sentences):
    paths = {name: write(name, text) for name, text in in_every_format(sentences).items()}
    expected = [("".join(words), label) for chunks in sentences for words, label in chunks if label]
    for name, format in FORMAT_OF.items():
        assert found(read(paths[name], format=format)) == expected, name


def test_gsd_gives_the_same_mentions_and_indices_in_every_format(data, read, write, corpus_from):
    sentences = []
    for block in (data / "ud-gsd" / "dev.bio").read_text("utf-8").strip().split("\n\n"):
        sentences.append([])
        for word, tag in (line.split("\t") for line in block.split("\n")):
            if tag.startswith("I-"):
                sentences[-1][-1][0].append(word)
            else:
                sentences[-1].append(([word], tag[2:] or None))
    paths = {name: write(name, text) for name, text in in_every_format(sentences).items()}
    published = corpus_from(data / "ud-gsd" / "ja_gsd-ud-dev.ne.conllu")
    mentions = "select replace(text, ' ', '') as text, class from mentions order by sentence_id, start_offset"
    expected = published.sql(mentions).to_dicts()
    assert len(expected) == 795
    for name, format in FORMAT_OF.items():
        corpus = corpus_from(paths[name], format=format)
        assert corpus.sql(mentions).to_dicts() == expected, name
    assert corpus_from(paths["a.knp"]).indices()["cwi_fol"] == pytest.approx(published.indices()["cwi_fol"])


@settings(REUSES_FILES, max_examples=300)
@given(st.sampled_from([*FORMAT_OF, "b.ann"]), st.booleans(), st.data())
def test_damaged_files_raise_only_input_errors(read, write, name, strict, draws):
    files = in_every_format([[(["京都", "市"], "LOC"), (["へ"], None)], [(["𠮷田"], "PER")]])
    content = files[name].encode()
    scraps = st.binary(max_size=3) | st.sampled_from(
        [b"\n", b"\t", b" ", b"[", b"{}", b"null", b"-1", b"\\ud800", b"<DOC>"]
    )
    for _ in range(draws.draw(st.integers(1, 4))):
        start = draws.draw(st.integers(0, len(content)))
        content = content[:start] + draws.draw(scraps) + content[start + draws.draw(st.integers(0, 6)) :]
    paths = {each: write(each, text) for each, text in {**files, name: content}.items()}
    name = name.replace(".ann", ".txt")
    with suppress(InputError):
        for sentence in read(paths[name], format=FORMAT_OF[name], strict=strict):
            assert all(0 <= start < stop <= len(sentence.text) for start, stop, _ in sentence.mentions)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("B-PER B-PER", [("あ", "PER"), ("い", "PER")]),
        ("B-ORG L-ORG U-ORG U-ORG", [("あい", "ORG"), ("う", "ORG"), ("え", "ORG")]),
        ("B-JOB I-JOB", [("あい", "JOB")]),
        (
            "B-creative-work I-creative-work B-creative-team",
            [("あい", "creative-work"), ("う", "creative-team")],
        ),
        ("I-LOC I-LOC B-LOC O", [("あい", "LOC"), ("う", "LOC")]),
        ("S-LOC B-LOC I-LOC E-LOC", [("あ", "LOC"), ("いうえ", "LOC")]),
        ("LOC LOC O PER", [("あい", "LOC"), ("え", "PER")]),
    ],
)
def test_tag_schemes(read, tags, expected):
    assert found(read("a.bio", tagged(tags))) == expected


def test_odd_tokens_are_tokens(read):
    lines = "# sent_id = 1\nSan Jose\tB-LOC\n \tO\n\u3000\tO\n#Kyoto B-LOC\n# O\n"
    (sentence,) = read("a.bio", lines)
    assert [word.surface for word in sentence.words] == ["San Jose", " ", "\u3000", "#Kyoto", "#"]
    assert found([sentence]) == [("San Jose", "LOC"), ("#Kyoto", "LOC")]


@pytest.mark.parametrize("end", ["", "\n", "\n\n\n", "\n\t\n"])
def test_blank_lines_make_no_sentence(read, end):
    assert [each.text for each in read("a.bio", f"\n\na O\r\nb O\r\n\t\r\n\nc O{end}")] == ["a b", "c"]


def test_columns_and_documents(write, corpus_from, read):
    conll = "-DOCSTART- -X- -X- O\n\nEU NNP B-NP B-ORG\nwins VBZ B-VP O\n\n" * 2
    assert corpus_from(write("a.conll", conll)).info()["documents"] == [2]
    assert found(read("a.conll", conll)) == [("EU", "ORG")] * 2
    assert found(read("a.conll", conll, tag_column=3))[:2] == [("EU", "NP"), ("wins", "VP")]
    assert found(read("a.txt", "1\t京都\tB-LOC\n2\tへ\tO\n")) == [("京都", "LOC")]


@pytest.mark.parametrize(
    "record",
    [
        {"text": "𠮷田は京都へ", "label": [[3, 5, "LOC"]]},
        {"text": "𠮷田は京都へ", "entities": [{"id": 1, "label": "LOC", "start_offset": 3, "end_offset": 5}]},
        {"text": "𠮷田は京都へ", "entities": [{"name": "京都", "span": [3, 5], "type": "LOC"}]},
        {"text": "𠮷田は京都へ", "ents": [{"start": 3, "end": 5, "label": "LOC"}], "tokens": [{"id": 0}]},
        {
            "text": "𠮷田は京都へ",
            "entities": [{"entity_group": "LOC", "start": 3, "end": 5, "word": "京 都"}],
        },
        ["𠮷田は京都へ", {"entities": [[3, 5, "LOC"]]}],
        {"tokens": ["𠮷田", "は", "京都", "へ"], "ner_tags": ["O", "O", "B-LOC", "O"]},
        {
            "data": {"text": "𠮷田は京都へ"},
            "annotations": [
                {
                    "was_cancelled": False,
                    "result": [{"value": {"start": 4, "end": 6, "text": "京都", "labels": ["LOC"]}}],
                }
            ],
        },
    ],
)
def test_each_tools_json(read, record):
    assert read("a.json", json.dumps([record], indent=1))[0].mentions == [(3, 5, "LOC")]
    assert read("a.jsonl", json.dumps(record))[0].mentions == [(3, 5, "LOC")]


def test_rejected_records_are_counted(read):
    records = [
        {"text": "雨", "spans": [], "answer": "reject"},
        {"data": {"text": "雪"}, "annotations": [{"was_cancelled": True, "result": []}]},
    ]
    assert read("a.json", json.dumps(records)) == []
    assert read.notes == {"records marked as rejected and skipped": 2}


def test_irex_documents_and_nesting(read):
    text = (
        "<DOC><DOCNO>7</DOCNO><TEXT>雨だ。"
        "<ORGANIZATION><LOCATION>京都</LOCATION>娘。</ORGANIZATION>とA&amp;B。</TEXT></DOC>"
    )
    sentences = read("a.txt", text)
    assert [each.text for each in sentences] == ["雨だ。", "京都娘。とA&B。"]
    assert found(sentences) == [("京都", "LOCATION"), ("京都娘。", "ORGANIZATION")]


def test_brat_offsets_may_count_carriage_returns(read, write):
    write("a.ann", "T1\tLOC 5 7\t京都\nR1\tIn Arg1:T1 Arg2:T1\n")
    assert found(read("a.txt", "雨だ。\r\n京都へ。\r\n")) == [("京都", "LOC")]


def test_analysed_words_keep_their_fields(read):
    misc = "SpaceAfter=No|Inf=五段-ワア行,未然形-一般|UnidicInfo=ツカウ,使う,つかわ,つかう,ツカワ,,,ツカウ"
    (sentence,) = read("a.conllu", f"1\tつかわ\tつかう\tVERB\t動詞-一般-五段-ワア行\t_\t0\troot\t_\t{misc}\n")
    assert sentence.words == [("つかわ", "使う", "ツカワ", "動詞-一般", "五段-ワア行", "未然形-一般", 0)]
    (sentence,) = read(
        "a.knp", "+ -1D <NE:PERSON:森>\nで で だ 判定詞 4 * 0 判定詞 25 ダ列タ系連用テ形 12 NIL\nEOS\n"
    )
    assert sentence.words == [("で", "だ", "で", "判定詞", "判定詞", "ダ列タ系連用テ形", 0)]
    assert re.search('line 1: the entity "森" is not in its phrase, and was left out', "".join(read.notes))


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("l.csv", "label,class\n0,O\n1,B-GPE\n2,B-MISC\nGPE,LOC\nMISC,\n"),
        ("l.txt", "O\nB-LOC\nO\n"),
        ("l.json", '{"id2label": {"0": "O", "1": "B-LOC", "2": "O"}}'),
    ],
)
def test_labels_name_merge_and_drop(read, write, name, labels):
    assert found(read("a.bio", tagged("1 0 2"), labels=write(name, labels))) == [("あ", "LOC")]


@pytest.mark.parametrize(
    "text", ["B-29 is a plane\nO say\n", "<TIME>と書く\n", '{"text": "雨", "labels": ["天気"]}\n']
)
def test_plain_files_stay_plain(write, text):
    name, format = ("a.jsonl", "jsonl") if text.startswith("{") else ("a.txt", "text")
    assert registry.format_of(Source.of(write(name, text))) == format


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.bio", "a O\nb O\n\nc\n", "line 4: the line has 1 columns"),
        ("a.bio", "a 0\nb 1\n", "line 1: the tag 0 is a number"),
        ("a.bio", "a O\n" * 4001, "more than 4,000 words"),
        ("a.bio", "a B-ALL\n", "name of a total"),
        (
            "a.json",
            '[\n{"text": "京都へ", "spans": [{"start": 1, "end": 3, "text": "京都", "label": "L"}]}]',
            'line 2: .* holds "都へ", not "京都"',
        ),
        ("a.json", '{"text": "京都", "label": [[0, 9, "L"]]}', "no stretch"),
        ("a.json", '[{"text": "京都", "label": []}', "never closed"),
        ("a.json", '{"text":' + "[" * 100_000, "nested too deeply"),
        (
            "a.json",
            json.dumps({"text": "あ" * 20, "label": [[0, n, "L"] for n in range(1, 19)]}),
            "more than 16 mentions overlap",
        ),
        ("a.sgml", "雨\n<PERSON>森", "line 2: <PERSON> is never closed"),
        ("a.sgml", "<DATE><TIME>朝</DATE></TIME>", "comes while <TIME>"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input_is_named(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)
