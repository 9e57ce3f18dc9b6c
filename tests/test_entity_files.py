"""Files as systems and annotation tools write them give the right score, or a refusal that names the choices."""

import json
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import documents_in

import koousql
from koousql import InputError

GOLD = "Ann\tB-PER\nLee\tI-PER\nleft\tO\n\nKobe\tB-LOC\nwon\tO\n"
TEXTS = ["Ann Lee left", "Kobe won"]
WORDS = [text.split() for text in TEXTS]
TAGS = [["B-PER", "I-PER", "O"], ["B-LOC", "O"]]
HALF_TAGS = [["B-PER", "I-PER", "O"], ["O", "O"]]
SPANS = [[[0, 7, "PER"]], [[0, 4, "LOC"]]]
HALF = (2, 1, 1)  # gold, predicted, correct


def jsonl(**fields):
    return "".join(
        json.dumps(dict(zip(fields, row, strict=True))) + "\n" for row in zip(*fields.values(), strict=True)
    )


def label_studio(*predictions):
    def attempts(spans):
        return [{"result": [{"value": {"start": a, "end": b, "labels": [label]}} for a, b, label in spans]}]

    return json.dumps(
        [
            {
                "data": {"text": text},
                "annotations": attempts(gold),
                "predictions": [] if own is None else attempts(own),
            }
            for text, gold, own in zip(TEXTS, SPANS, predictions, strict=True)
        ]
    )


def counts(result):
    return next((row["gold"], row["predicted"], row["correct"]) for row in result if row["class"] == "ALL")


def mentions_in(path, **options):
    sentences = [each for _, content, _ in documents_in(path, **options) for each in content]
    return [(each.text[start:stop], label) for each in sentences for start, stop, label in each.mentions]


PREDICTIONS = {
    "beside the gold.jsonl": (jsonl(tokens=WORDS, ner_tags=TAGS, predictions=HALF_TAGS), HALF),
    "none beside the gold.jsonl": (jsonl(text=TEXTS, entities=SPANS, predicted_spans=[[], []]), (2, 0, 0)),
    "null beside the gold.jsonl": (jsonl(text=TEXTS, entities=SPANS, pred=[SPANS[0], None]), HALF),
    "any name beside the gold.jsonl": (jsonl(tokens=WORDS, bert=HALF_TAGS, ner_tags=TAGS), HALF),
    "beside an empty field.jsonl": (jsonl(text=TEXTS, entities=[SPANS[0], []], links=[[], []]), HALF),
    "doccano.jsonl": (jsonl(text=TEXTS, entities=SPANS, relations=[[], []], Comments=[[], []]), (2, 2, 2)),
    "any name.jsonl": (jsonl(text=TEXTS, found=[[], SPANS[1]]), HALF),
    "label studio.json": (label_studio(SPANS[0], []), HALF),
    "label studio, one task.json": (label_studio(SPANS[0], None), HALF),
    "label studio, no task.json": (label_studio(None, None), (2, 0, 0)),
    "spans.jsonl": (jsonl(text=TEXTS, predictions=SPANS), (2, 2, 2)),
    "by class.jsonl": (jsonl(text=TEXTS, entities=[{"PER": ["Ann Lee"]}, {"LOC": ["Kobe"]}]), (2, 2, 2)),
    "by class, no text.jsonl": (jsonl(entities=[{"PER": ["Ann Lee"]}, {}]), HALF),
    "by class, any name.jsonl": (jsonl(text=TEXTS, result=[{"PER": ["Ann Lee"]}, {}]), HALF),
    "by class, one bare.jsonl": (
        jsonl(text=TEXTS, entities=[{"PER": ["Ann Lee"], "LOC": None, "ORG": ""}, {"LOC": "Kobe"}]),
        (2, 2, 2),
    ),
    "strings.jsonl": (jsonl(text=TEXTS, entities=[[{"text": "Ann Lee", "label": "PER"}], []]), HALF),
    "bare strings.jsonl": ('[]\n[{"text": "Kobe", "label": "LOC"}]\n', HALF),
    "invented.jsonl": (jsonl(text=TEXTS, entities=[{"PER": ["Ann Lee", "Bo"]}, {"LOC": ["Kob"]}]), (2, 3, 1)),
    "tags alone.jsonl": (jsonl(predictions=HALF_TAGS), HALF),
    "bare tags.json": (json.dumps(HALF_TAGS), HALF),
    "pieces.jsonl": (
        jsonl(tokens=WORDS, labels=[[-100, "B-PER", -100, "I-PER", "O", -100], ["O", "O"]]),
        HALF,
    ),
    "gold first.txt": ("Ann B-PER B-PER\nLee I-PER I-PER\nleft O O\n\nKobe B-LOC O\nwon O O\n", HALF),
    "gold last.txt": ("Ann B-PER B-PER\nLee I-PER I-PER\nleft O O\n\nKobe O B-LOC\nwon O O\n", HALF),
    "headings.tsv": (
        "w\tpred\tgold\nAnn\tB-PER\tO\nLee\tI-PER\tO\nleft\tO\tO\n\nKobe\tO\tB-LOC\nwon\tO\tO\n",
        HALF,
    ),
    "no breaks.bio": ("Ann B-PER\nLee I-PER\nleft O\nKobe O\nwon O\n", HALF),
    "no breaks, respelt.bio": ("Ann B-PER\n[UNK] I-PER\nleft O\nKobe O\nwon O\n", HALF),
    "across a break.bio": ("Ann O\nLee O\nleft B-LOC\nKobe I-LOC\nwon O\n", (2, 2, 1)),
    "tags alone.txt": ("B-PER\nI-PER\nO\n\nO\nO\n", HALF),
    "tags alone, no breaks.txt": ("B-PER\nI-PER\nO\nO\nO\n", HALF),
    "a sentence a line.txt": ("B-PER I-PER O\nO O\n", HALF),
    "empty cells.tsv": ("Ann\tB-PER\nLee\tI-PER\nleft\t\n\nKobe\t\nwon\t\n", HALF),
    "empty cells beside the gold.tsv": (
        "Ann\tB-PER\tB-PER\nLee\tI-PER\tI-PER\nleft\tO\tO\n\nKobe\tB-LOC\t\nwon\tO\t\n",
        HALF,
    ),
    "an empty column.tsv": (GOLD.replace("B-LOC", "O").replace("\n", "\t\n"), HALF),
}


@pytest.mark.parametrize("name", PREDICTIONS)
def test_predictions_are_scored_as_they_were_meant(write, name):
    content, expected = PREDICTIONS[name]
    assert counts(koousql.score(write("gold.bio", GOLD), write(name, content))) == expected


@pytest.mark.parametrize(
    ("name", "content", "own"),
    [
        ("empty.jsonl", jsonl(text=TEXTS, entities=SPANS, bert=[[], []]), "bert"),
        ("by class.jsonl", jsonl(text=TEXTS, entities=SPANS, bert=[{}, {}]), "bert"),
        ("null.jsonl", jsonl(tokens=WORDS, ner_tags=TAGS, bert=[None, None]), "bert"),
        ("unread.jsonl", jsonl(text=TEXTS, entities=SPANS, bert=[[["Lee", "LOC"]], []]), "bert"),
        ("empty.tsv", GOLD.replace("\n", "\t\n").replace("\n\t", "\n"), "3"),
    ],
)
def test_the_gold_is_not_scored_in_place_of_a_system_that_found_nothing(write, name, content, own):
    gold, predictions = write("gold.bio", GOLD), write(name, content)
    with pytest.raises(InputError, match=f"repeats the gold, .* {own}"):
        koousql.score(gold, predictions)
    assert counts(koousql.score(gold, predictions, prediction_column=own))[2] == 0


@pytest.mark.parametrize("name", ["beside the gold.jsonl", "label studio.json", "null beside the gold.jsonl"])
def test_one_file_serves_as_both_sides(write, name):
    path = write(name, PREDICTIONS[name][0])
    assert counts(koousql.score(path, path)) == HALF


def test_a_stored_gold_decides_too(write, corpus_from):
    corpus = corpus_from(write("gold.bio", GOLD))
    for name in ("gold last.txt", "tags alone, no breaks.txt"):
        assert counts(corpus.scores(write(name, PREDICTIONS[name][0]))) == HALF


def test_a_long_run_of_predictions_needs_no_breaks(write):
    gold = write("gold.bio", "\n".join([GOLD] * 1000))
    assert counts(koousql.score(gold, write("s.bio", GOLD.replace("\n\n", "\n") * 1000))) == (
        2000,
        2000,
        2000,
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "s.jsonl",
            jsonl(tokens=WORDS, a=HALF_TAGS, b=[["O"] * 3, TAGS[1]]),
            "several fields hold labels: a; b",
        ),
        ("s.jsonl", jsonl(text=TEXTS, answer=["Ann Lee", "Kobe"]), "no field holds tags or spans.*answer"),
        ("s.jsonl", jsonl(text=TEXTS, entities=SPANS, prediction=["Ann", "Kobe"]), "a span lacks"),
        ("s.txt", "Ann B-PER O\nLee O O\nleft O O\n\nKobe O B-LOC\nwon O O\n", r"2 \(B-PER\); 3 \(B-LOC\)"),
        ("s.jsonl", jsonl(text=TEXTS, names=[["Ann Lee"], ["Kobe"]], warnings=[[], []]), "no field holds"),
        ("s.jsonl", jsonl(text=TEXTS, entities=[SPANS[0], "Kobe is LOC"]), "line 2: a span lacks"),
        ("s.txt", "B-PER\nO\n", "2 tags, and the gold has 5 words"),
    ],
)
def test_doubtful_predictions_are_refused(write, name, content, message):
    with pytest.raises(InputError, match=message):
        koousql.score(write("gold.bio", GOLD), write(name, content))


def test_python_takes_the_command_lines_options(write, cli):
    both = write("both.dat", "w\ta\tb\nAnn\tB-PER\tB-PER\nleft\tO\tO\nKobe\tB-LOC\tO\n")
    options = {"input_format": "bio", "tag_column": "a", "prediction_format": "bio", "prediction_column": 3}
    flags = [each for name, value in options.items() for each in (f"--{name.replace('_', '-')}", value)]
    done = cli("query", "scores", "--from", both, "--predictions", both, *flags, "--format", "json")
    assert counts(json.loads(done.stdout)) == counts(koousql.score(both, both, **options)) == HALF
    with pytest.raises(InputError, match=r"2 \(a\); 3 \(b\).\nChoose one with --tag-column"):
        koousql.score(both, both)


ANN = [("Ann", "PER")]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.tsv",
            "#\thttp://a.de\t[2009-10-23]\t\n1\tFC\tB-ORG\tO\n2\tKöln\tI-ORG\tB-LOC\n",
            [("FC Köln", "ORG")],
        ),
        (
            "a.tsv",
            "TOKEN\tNE-COARSE-LIT\tNE-FINE-LIT\tMISC\n# id = 1\nAnn\tB-PER\tB-PER.x\t_\n.\tO\tO\tEndOfSentence\n",
            ANN,
        ),
        ("a.tsv", "Wort\tKlasse\nAnn\tB-PER\nleft\tO\n", ANN),
        ("a.tsv", "\tAnn\tB-PER\n\tleft\tO\n", ANN),
        ("a.txt", "John\tPERSON\n", [("John", "PERSON")]),
        ("a.tsv", "京都\t地名\nへ\tO\n", [("京都", "地名")]),
        ("a.txt", "Ann\tB\nLee\tI\nleft\tO\n", [("Ann Lee", "ENTITY")]),
        ("a.bio", "Ann B-PER\nleft O-TAG\n", ANN),
        ("a.bio", "[CLS] O\nAn B-PER\n##n X\nle O\n##ft X\n[SEP] O\n", ANN),
        ("a.bio", "Ann PER_B\nLee PER_I\nBo PER_B\n", [("Ann Lee", "PER"), ("Bo", "PER")]),
        ("a.bio", "[CLS] -100\nAn B-PER\n##n -100\n[SEP] -100\n", ANN),
        ("a.jsonl", jsonl(tokens=[["Ann"]], pos_tags=[[3]], chunk_tags=[[1]], ner_tags=[["B-PER"]]), ANN),
        (
            "a.jsonl",
            jsonl(text=["😀森さんは京都に行った。"], label=[[[2, 3, "P"], [6, 8, "L"]]]),
            [("森", "P"), ("京都", "L")],
        ),
        (
            "a.jsonl",
            jsonl(text=["😀森さんは京都に行った。"], label=[[[1, 2, "P"], [5, 7, "L"]]]),
            [("森", "P"), ("京都", "L")],
        ),
        (
            "a.jsonl",
            jsonl(text=["東京都と京都"], entities=[{"LOC": ["京都", "東京都"]}]),
            [("東京都", "LOC"), ("京都", "LOC")],
        ),
        (
            "a.jsonl",
            jsonl(
                text=["Ann\nLee"], label=[[{"start": 0, "end": 7, "text": "Ann\\nLee", "labels": ["PER"]}]]
            ),
            [("Ann\nLee", "PER")],
        ),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_gold_files_give_their_mentions(write, name, content, expected):
    assert mentions_in(write(name, content)) == expected


def test_a_table_of_sentences_with_a_column_of_marks_is_no_bio(write):
    assert documents_in(write("a.tsv", "text\tok\n雨だ\tO\n雪だ\tX\n"))[0][1] == ["雨だ"]


def test_parquet_brings_its_class_names(tmp_path):
    features = {
        "ner_tags": {"feature": {"names": ["O", "B-PER", "I-PER"], "_type": "ClassLabel"}, "_type": "List"}
    }
    table = pa.table({"id": ["7"], "tokens": WORDS[:1], "pos_tags": [[5, 5, 9]], "ner_tags": [[1, 2, 0]]})
    pq.write_table(
        table.replace_schema_metadata({"huggingface": json.dumps({"info": {"features": features}})}),
        tmp_path / "a.parquet",
    )
    assert mentions_in(tmp_path / "a.parquet") == [("Ann Lee", "PER")]


def test_the_pieces_of_a_brat_span_are_checked(write):
    text = write("a.txt", "雨だ。\r\n京都の大学へ。\r\n")
    write("a.ann", "T1\tORG 5 7;8 10\t京都 大学\r\n")
    assert mentions_in(text) == [("京都の大学", "ORG")]
    write("a.ann", "T1\tORG 0 2;8 10\t京都 大学\r\n")
    with pytest.raises(InputError, match='not "京都 大学"'):
        mentions_in(text)


def test_hipe_and_germeval_as_distributed(data, tmp_path):
    import tarfile

    with zipfile.ZipFile(data / "entity-benchmarks" / "as-distributed.zip") as archive:
        archive.extractall(tmp_path)
    with tarfile.open(data / "entity-benchmarks" / "sets.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    assert len(mentions_in(tmp_path / "germeval-NER-de-test.tsv")) == 6178
    plain, names = tmp_path / "ajmc-en-coarse", ("system", "class", "gold", "predicted", "correct")
    ours = koousql.score(next(tmp_path.glob("HIPE*")), sorted(tmp_path.glob("hipe-runs/*")))
    theirs = koousql.score(plain / "test.bio", sorted(plain.glob("systems/*")))
    assert counts(ours)[0] == 348
    assert [ours[name] for name in names] == [theirs[name] for name in names]
