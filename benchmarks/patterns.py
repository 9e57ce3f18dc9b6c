"""Twenty patterns on 100 MB of Aozora: counts and times beside polars-corpus, whose table is already in memory.

    python benchmarks/patterns.py DATA FOLDER PYTHON

PYTHON has polars-corpus, which pins an older Polars than the other peers use. The database is kept in FOLDER.
koousql's times include the first twenty lines; the peer's are for the search alone.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

RARE = 10_000
# Each is CQL that both read. The lemma or surface beside it is the rarest that every match has.
PATTERNS = [
    ('[lemma="随分"] [pos="形容詞.*"]', "lemma = '随分'"),
    ('[surface="昨日"] [surface="の"] [pos="名詞.*"]', "surface = '昨日'"),
    ('[lemma="丸で"] []{0,8} [lemma="様"]', "lemma = '丸で'"),
    ('[pos="形容詞.*"]+ [lemma="匂い"]', "lemma = '匂い'"),
    ('[lemma="手紙"] [surface="を|が"] [pos="動詞.*"]', "lemma = '手紙'"),
    ('([lemma="酒"] | [lemma="茶"]) [surface="を"] [pos="副詞"]? [lemma="飲む"]', "lemma = '飲む'"),
    ('[lemma="仮令"] [pos!="補助記号.*"]* [surface="も"]', "lemma = '仮令'"),
    ('[lemma="諦める" & conjugation_form!="連用形.*"]', "lemma = '諦める'"),
    ('[] [] [lemma="汽車"]', "lemma = '汽車'"),
    ('[lemma="寧ろ"] [surface="、"]? [pos="名詞.*"]{1,3} [pos="助詞-格助詞"]', "lemma = '寧ろ'"),
    ('[conjugation_form="意志推量形"] [surface="と"] [lemma="努める"]', "lemma = '努める'"),
    ('[surface="苦笑"] [lemma="為る"] [pos="助動詞"]*', "surface = '苦笑'"),
    ('[surface="が"] [pos="名詞.*"]+ [surface="に"]', None),
    ('[pos="連体詞"] [pos="名詞.*"]', None),
    ('[pos="動詞.*"] [surface="て"] [lemma="居る|有る|置く|仕舞う"]', None),
    ('[pos="形状詞.*"] [surface="な"] [pos="名詞.*" & pos!="名詞-固有名詞.*"]', None),
    ('[conjugation_form="命令形"] [pos="助詞-終助詞"]?', None),
    ('[pos="代名詞"] []{1,3} [pos="形容詞.*"]', None),
    ('([pos="名詞.*"] [surface="の"]){2,} [pos="名詞.*"]', None),
    ('[pos="名詞.*"] [pos="助詞.*"]', None),
]


def best_of(call, rounds=3):
    """The last answer, with the least wall time and the least processor time."""
    walls, processors = [], []
    for _ in range(rounds):
        wall, processor = time.perf_counter(), time.process_time()
        answer = call()
        walls.append(time.perf_counter() - wall)
        processors.append(time.process_time() - processor)
    return answer, min(walls), min(processors)


def peer(table):
    import polars as pl
    import polars_corpus

    words = pl.read_parquet(table)
    for pattern, _ in PATTERNS:
        found, *times = best_of(
            lambda pattern=pattern: polars_corpus.search_cqp(words, pattern, file_id_column="sentence_id")
        )
        print(json.dumps([len(found) if found else 0, *times]), flush=True)


def main(data, folder, python):
    import duckdb
    from measuring import KOOUSQL, best_seconds

    import koousql

    Path(folder).mkdir(parents=True, exist_ok=True)
    db, table = Path(folder, "patterns.duckdb"), Path(folder, "words.parquet")
    if not db.exists():
        koousql.load(sorted(Path(data, "aozora").glob("part-*"))[:10], db)
    with duckdb.connect(db, read_only=True) as client:
        if not table.exists():
            client.sql(
                "select sentence_id, surface, coalesce(lemma, '') as lemma, pos, "
                "coalesce(conjugation_form, '') as conjugation_form from tokens order by sentence_id, position"
            ).write_parquet(str(table))
        uses = [
            client.sql(f"select count(*) from '{table}' where {word}").fetchall()[0][0] if word else RARE
            for _, word in PATTERNS
        ]
    lines = subprocess.run([python, __file__, table], check=True, stdout=subprocess.PIPE).stdout.splitlines()

    print(
        "pattern | rare | matches | the peer's | peer s | CLI s | Python s | SQL s | × as fast | in CPU time"
    )
    for (pattern, _), rarest, line in zip(PATTERNS, uses, lines, strict=True):
        count, peer_wall, peer_processor = json.loads(line)
        with koousql.open(db) as corpus:
            result, wall, processor = best_of(lambda corpus=corpus, pattern=pattern: corpus.find(pattern))
            (own,) = corpus.find(pattern, group_by="corpus")["uses"]
        with duckdb.connect(db, read_only=True) as client:
            _, in_sql, _ = best_of(lambda client=client, sql=result.sql: client.execute(sql).fetchall(), 2)
        command = best_seconds([*KOOUSQL, "query", "find", pattern, "--db", db], 2)
        figures = [f"{each:.2f}" for each in (peer_wall, command, wall, in_sql)]
        ratios = [f"{peer_wall / wall:.1f}", f"{peer_processor / processor:.1f}"]
        print(pattern, "yes" if rarest < RARE else "", own, count, *figures, *ratios, sep=" | ", flush=True)


if __name__ == "__main__":
    (main if sys.argv[2:] else peer)(*sys.argv[1:])
