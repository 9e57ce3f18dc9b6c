"""Loads on a real scheduler and worker processes, all on loopback."""

import json
import lzma
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from helpers import contents

import koousql

distributed = pytest.importorskip("distributed")

# On Windows, Dask waits to read one time five times running, which under Wine's finer clock never happens.
FINE_CLOCK = (
    "import time, distributed.metrics as m; "
    "m._WindowsTime.resync = lambda self: setattr(self, 'delta', self.base_timer() - time.perf_counter())"
)
exec(FINE_CLOCK, {})


@contextmanager
def running(*command, prelude="pass"):
    script = f"{FINE_CLOCK}; {prelude}; from dask.__main__ import main; main()"
    process = subprocess.Popen([sys.executable, "-c", script, *map(str, command)], stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


class Scheduler:
    def __init__(self, address, client):
        self.address, self.client = address, client

    @contextmanager
    def worker(self, prelude="pass"):
        before = set(self.client.nthreads())
        options = [
            "--nthreads",
            1,
            "--no-nanny",
            "--no-dashboard",
            "--host",
            "127.0.0.1",
            "--memory-limit",
            "2GB",
        ]
        with running("worker", self.address, *options, prelude=prelude) as process:
            self.client.wait_for_workers(len(before) + 1, timeout=60)
            yield process
        while set(self.client.nthreads()) - before:
            time.sleep(0.05)


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    file = tmp_path_factory.mktemp("dask") / "scheduler.json"
    options = ["--host", "127.0.0.1", "--port", 0, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with (
        running("scheduler", *options, "--scheduler-file", file),
        distributed.Client(scheduler_file=str(file), set_as_default=False) as client,
    ):
        yield Scheduler(json.loads(file.read_text())["address"], client)


@pytest.fixture
def load_on(scheduler, tmp_path, db):
    (shared := tmp_path / "shared").mkdir()
    return lambda paths, **options: koousql.load(
        paths, db, cluster=scheduler.address, shard_dir=shared, **options
    )


@pytest.mark.parametrize("killed_in", [None, "Tokenizing", "Counting pairs"])
def test_every_table_equals_a_local_loads(data, scheduler, load_on, write, tmp_path, db, killed_in):
    with lzma.open(data / "aozora" / "part-04.jsonl.xz", "rt", encoding="utf-8") as file:
        files = [write(f"in/{number:02}.jsonl", next(file)) for number in range(16)]
    options = {"dedupe": True, "metadata": write("about.csv", "file,kind\n01,x\n09,y\n")}
    local = koousql.load(files, tmp_path / "local.duckdb", **options)
    with scheduler.worker() as doomed, scheduler.worker():

        def progress(phase, done):
            if phase.name == killed_in and (done > 0.2 or killed_in != "Tokenizing"):
                time.sleep(0.05)
                doomed.kill()

        summary = load_on(files, progress=progress, **options)
        assert (doomed.poll() is not None) == bool(killed_in)
    assert summary.notes.items() >= local.notes.items()
    with koousql.open(db) as spread, koousql.open(tmp_path / "local.duckdb") as whole:
        assert contents(spread) == contents(whole)
        assert spread.sql("from stored_sources").to_dicts() == whole.sql("from stored_sources").to_dicts()
    assert not list((tmp_path / "shared").iterdir())


@pytest.mark.parametrize(
    ("prelude", "message"),
    [
        ("import koousql; koousql.__version__ = '0.0.1'", "koousql is 0.0.1 on the worker"),
        ("import sys; sys.modules['koousql'] = None", "koousql is missing on the worker"),
        ("import unidic_lite; unidic_lite.VERSION = '9'", "has unidic-lite 9"),
        (
            "import pathlib; e = pathlib.Path.exists; pathlib.Path.exists = lambda p: 'shared' not in p.parts and e(p)",
            "cannot see",
        ),
    ],
)
def test_an_unfit_worker_is_named(scheduler, load_on, write, db, prelude, message):
    with scheduler.worker(prelude), pytest.raises(koousql.KoousqlError, match=message):
        load_on(write("a.txt", "雨。"))
    assert not db.exists()


def test_bad_input_on_a_worker_keeps_its_message(scheduler, load_on, write):
    with scheduler.worker(), pytest.raises(koousql.InputError, match=r"a\.jsonl, line 2"):
        load_on(write("a.jsonl", '{"text": "雨。"}\n{'))


def test_an_unreachable_scheduler_and_a_missing_extra_are_reported(write, db, tmp_path, monkeypatch):
    monkeypatch.setattr("koousql.loading.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        options = {"cluster": f"tcp://127.0.0.1:{unused.getsockname()[1]}", "shard_dir": tmp_path}
        with pytest.raises(koousql.KoousqlError, match="no Dask scheduler answers"):
            koousql.load(write("a.txt", "雨。"), db, **options)
        monkeypatch.setitem(sys.modules, "distributed", None)
        with pytest.raises(koousql.KoousqlError, match=r"\[cluster\]"):
            koousql.load(write("a.txt", "雨。"), db, **options)


def test_a_cluster_load_listens_on_no_port(scheduler, load_on, write):
    import psutil

    sockets = {}

    def progress(phase, done):
        if phase.name not in sockets:  # a look takes seconds under Wine
            sockets[phase.name] = psutil.Process(os.getpid()).net_connections()

    with scheduler.worker():
        assert load_on(write("a.txt", "きっと雨だろう。"), progress=progress).sentences == 1
    assert sockets
    assert [each for found in sockets.values() for each in found if each.status == "LISTEN"] == []
