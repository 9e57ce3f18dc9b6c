"""The report's size, and its time against the load's, in one run.

python benchmarks/report.py data/aozora
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path


def seconds(*arguments: object) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "koousql", *map(str, arguments)], check=True)
    return time.perf_counter() - started


def main(paths: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db, page = Path(folder, "corpus.duckdb"), Path(folder, "report.html")
        load = seconds("load", *paths, "--db", db)
        report = seconds("report", "--db", db, "-o", page)
        print(f"load {load:.1f} s, report {report:.1f} s: {report / load:.2f} of the load")
        print(f"page {page.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
