"""Every ko-ou command and text reader, on an input and on ten times as much.

    python benchmarks/commands.py DATA FOLDER [queries|readers]

The queries run on 3 parts of Aozora and on all 30. Their databases are kept in FOLDER.
"""

import csv
import json
import shlex
import sys
import time
from pathlib import Path

import duckdb
import fugashi
from corpora import aozora_texts
from measuring import IMPORTS, KOOUSQL, best_seconds, cost_of

import koousql
from koousql.text.splitting import split

GOLD = Path(__file__).parents[1] / "examples" / "aozora-pool.csv"
# The command; then the same through Python and through SQL, where they are timed too.
QUERIES = [
    (
        "query measures きっと",
        lambda c: c.measures("きっと"),
        "from pairs where trigger = 'きっと' order by yates desc limit 20",
    ),
    ("query measures 明日の朝", lambda c: c.measures("明日の朝"), None),
    ("query measures きっと --min-count 1", lambda c: c.measures("きっと", min_count=1), None),
    ("query measures きっと --where in_quote", lambda c: c.measures("きっと", where="in_quote"), None),
    ("query measures --top 0 -o {folder}/all.parquet", None, None),
    ("query measures --top 0 -o {folder}/all.csv", None, None),
    ("query endings きっと", lambda c: c.endings("きっと"), "from profile('きっと')"),
    ("query endings は", lambda c: c.endings("は"), "from profile('は')"),
    ("query examples きっと", lambda c: c.examples("きっと"), "from concordance('きっと') limit 20"),
    ("query examples は", lambda c: c.examples("は"), None),
    ("query examples 決して ない", None, None),
    ("query triggers", lambda c: c.triggers(), None),
    ("query frequency きっと たぶん おそらく --group-by in_quote", None, None),
    ("query endings きっと たぶん おそらく --group-by in_quote --wide", None, None),
    ("query compare きっと たぶん おそらく --group-by author", None, None),
    ("query uses きっと --sample 1200 -o {folder}/uses.xlsx", None, None),
    ("query endings --coded {folder}/coded.csv", None, None),
    ("query pool きっと たぶん おそらく 決して --format csv", None, None),
    ("query precision --gold {gold}", None, None),
    ("query agreement --gold {gold}", None, None),
    ("query overlap --gold {gold}", None, None),
    ("query clusters", None, None),
    ("info", None, None),
    ('query find "せっかく … [動詞] のに"', lambda c: c.find("せっかく … [動詞] のに"), None),
    (
        'query find "[副詞] v:[動詞]" --count-by v.lemma',
        lambda c: c.find("[副詞] v:[動詞]", count_by="v.lemma"),
        None,
    ),
    ('query endings "決して|絶対"', lambda c: c.endings("決して|絶対"), None),
    ("query collocates 雨", lambda c: c.collocates("雨"), "from collocates('雨')"),
    ('sql "from ngrams(2) limit 20"', lambda c: c.sql("from ngrams(2) limit 20"), "from ngrams(2) limit 20"),
    ("report -o {folder}/report.html", None, None),
]


def seconds_of(call):
    call()
    started = time.perf_counter()
    call()
    return f"{time.perf_counter() - started:.2f}"


def time_queries(data, folder):
    parts = sorted(Path(data, "aozora").glob("part-*"))
    databases = {folder / "small.duckdb": parts[-3:], folder / "large.duckdb": parts}
    for db, files in databases.items():
        if not db.exists():
            cost = cost_of([*KOOUSQL, "load", *files, "--db", db])
            print(f"load {len(files)} parts: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")
    imports = best_seconds(IMPORTS, 20)
    print(
        f"the imports: {imports:.3f} s\ncommand | small s | large s | × imports | large MB | Python s | SQL s"
    )
    essay = best_seconds([*KOOUSQL, "check", GOLD.with_name("weather.txt")])
    print(f"check on one essay | {essay:.2f} | | {essay / imports:.1f}")
    for line, method, sql in QUERIES:
        seconds = []
        for db in databases:
            if "--coded" in line:
                (folder / "coded.csv").unlink(missing_ok=True)
                with koousql.open(db) as corpus:
                    corpus.uses("きっと", sample=1200).save(folder / "coded.csv")
            words = [word.format(folder=folder, gold=GOLD) for word in shlex.split(line)]
            command = [*KOOUSQL, *words, "--db", db]
            seconds.append(
                best_seconds(command, before=lambda: (folder / "uses.xlsx").unlink(missing_ok=True))
            )
        (folder / "uses.xlsx").unlink(missing_ok=True)
        memory = cost_of(command, quiet=True).megabytes if seconds[1] > 1 else 0
        with koousql.open(db) as corpus:
            in_python = seconds_of(lambda corpus=corpus, method=method: method(corpus)) if method else ""
        with duckdb.connect(db, read_only=True) as client:
            in_sql = seconds_of(lambda client=client, sql=sql: client.execute(sql).fetchall()) if sql else ""
        cells = [
            f"{seconds[0]:.2f}",
            f"{seconds[1]:.2f}",
            f"{seconds[1] / imports:.1f}",
            f"{memory:.0f}" if memory else "",
        ]
        print(" | ".join([line, *cells, in_python, in_sql]), flush=True)


def write_inputs(sentences, others, folder):
    """The same sentences in each form, as the arguments that load it. `others` are appended."""
    folder.mkdir(parents=True, exist_ok=True)
    texts = ["".join(sentences[start : start + 2]) for start in range(0, len(sentences), 2)]
    (folder / "one.txt").write_text("".join(texts), "utf-8")
    (folder / "others.txt").write_text("".join(others), "utf-8")
    (folder / "cp932.txt").write_text("\n".join(texts), "cp932", errors="ignore")
    (folder / "rows.jsonl").write_text("".join(json.dumps({"text": text, "n": 1}) + "\n" for text in texts))
    with (folder / "rows.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["text", "n"], *([text, 1] for text in texts)])
    (folder / "ruby.txt").write_text("題\n人\n\n" + "\n".join(texts).replace("人", "人《ひと》"), "utf-8")
    tagger = fugashi.Tagger("-O '' -F '%m\\t%H\\n' -U '%m\\t%H\\n' -E EOS")
    (folder / "words.mecab").write_text("".join(tagger.parse(each) + "\n" for each in sentences), "utf-8")
    (folder / "tiny").mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (folder / "tiny" / f"{number}.txt").write_text(text, "utf-8")
    return {
        "one line": [folder / "one.txt"],
        "cp932": [folder / "cp932.txt"],
        "jsonl": [folder / "rows.jsonl"],
        "csv": [folder / "rows.csv"],
        "aozora": [folder / "ruby.txt", "--format", "aozora"],
        "mecab": [folder / "words.mecab"],
        "a file per two sentences": [folder / "tiny"],
        "as much again, appended to those": [folder / "others.txt", "--append"],
    }


def time_readers(data, folder):
    sentences = [sentence for text in aozora_texts(data, 3) for sentence in split(text)]
    inputs = [
        write_inputs(sentences[:size], sentences[-size:], folder / str(size)) for size in (10_000, 100_000)
    ]
    print("input | 10,000 sentences | 100,000 sentences")
    for name in inputs[0]:
        costs = []
        for number, arguments in enumerate(each[name] for each in inputs):
            mode = [] if "--append" in arguments else ["--replace"]
            costs.append(
                cost_of(
                    [*KOOUSQL, "load", *arguments, *mode, "--db", folder / f"read{number}.duckdb"], quiet=True
                )
            )
        print(
            " | ".join([name, *(f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB" for cost in costs)]),
            flush=True,
        )


def main(data, folder, only=None):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, timing in (("queries", time_queries), ("readers", time_readers)):
        if only in (None, name):
            timing(Path(data), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
