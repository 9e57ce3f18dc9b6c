"""The 300 MB load on this machine, and on a Dask cluster of as many one-thread workers on loopback.

python benchmarks/on_cluster.py DATA
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from distributed import LocalCluster

import koousql
from koousql.loading import cluster, pipeline


def timed(function, seconds, name_of):
    def wrapper(*arguments):
        started = time.perf_counter()
        result = function(*arguments)
        seconds[name_of(*arguments)] = time.perf_counter() - started
        return result

    return wrapper


def main(data):
    aozora = Path(data, "aozora")
    with tempfile.TemporaryDirectory() as folder:
        local = koousql.load(aozora, Path(folder, "local.duckdb"))
        seconds, sizes = {}, Counter()

        def step_name(_, step, stage, *__):
            sizes.clear()  # the last step's stand
            for path in [*stage.shard_folder.iterdir(), *stage.folder.iterdir()]:
                sizes[path.name.split(".")[1 if path.parent == stage.shard_folder else 0]] += (
                    path.stat().st_size
                )
            return step.__name__

        cluster.Cluster.tokenize = timed(cluster.Cluster.tokenize, seconds, lambda *_: "tokenize")
        cluster.Cluster.run = timed(cluster.Cluster.run, seconds, step_name)
        pipeline.publish = timed(pipeline.publish, seconds, lambda *_: "publish")
        with LocalCluster(threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as workers:
            spread = koousql.load(
                aozora, Path(folder, "spread.duckdb"), cluster=workers.scheduler_address, shard_dir=folder
            )
    # The client writes while the workers count, so only the rest of its writing is on one machine.
    seconds["publish, after the counting"] = (
        seconds.pop("publish") - seconds["cut_windows"] - seconds["count_pairs"]
    )
    serial = spread.seconds - sum(
        seconds[step] for step in ("tokenize", "find_uses", "cut_windows", "count_pairs")
    )
    print(f"{local.words:,} words: local {local.seconds:.1f} s, cluster {spread.seconds:.1f} s")
    print(f"ratio {spread.seconds / local.seconds:.2f}; on one machine only: {serial / spread.seconds:.0%}")
    print("seconds:", {step: round(each, 1) for step, each in seconds.items()})
    print("MB staged:", {kind: round(size / 1e6) for kind, size in sizes.items() if size > 1e6})


if __name__ == "__main__":
    main(*sys.argv[1:])
