"""The fixed costs: of a load, with --from on a small file, and of a file, with 50,000 tiny ones.

python benchmarks/small_files.py DATA
"""

import sys
import tempfile
from pathlib import Path

from corpora import aozora_texts
from measuring import IMPORTS, KOOUSQL, best_seconds, compile_koousql

from koousql.text.splitting import split

FILES = 50_000


def main(data):
    compile_koousql()
    lines = [f"{sentence}\n" for text in aozora_texts(data, 2) for sentence in split(text)][: 2 * FILES]
    with tempfile.TemporaryDirectory() as folder:
        small, one, many, db = (Path(folder, name) for name in ("small.txt", "one.txt", "many", "a.duckdb"))

        def seconds(*arguments):
            return best_seconds([*KOOUSQL, *arguments], before=lambda: db.unlink(missing_ok=True))

        small.write_text("".join(lines[:50]), "utf-8")
        imports = best_seconds(IMPORTS)
        for name, took in (
            ("endings --from", seconds("query", "endings", "は", "--from", small)),
            ("measures --from", seconds("query", "measures", "--from", small)),
            ("load", seconds("load", small, "--db", db)),
        ):
            print(f"{name}, 50 sentences: {took:.2f} s, {took / imports:.1f} times the imports", flush=True)

        one.write_text("".join(lines), "utf-8")
        many.mkdir()
        for number in range(FILES):
            (many / f"{number}.txt").write_text("".join(lines[2 * number : 2 * number + 2]), "utf-8")
        in_one, in_many = (seconds("load", path, "--db", db) for path in (one, many))
    print(f"{FILES:,} files: {in_many:.1f} s, {in_many / in_one:.2f} times the {in_one:.1f} s of one file")


if __name__ == "__main__":
    main(*sys.argv[1:])
