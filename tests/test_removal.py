"""Dropping or replacing a corpus leaves nothing of it, and all of everything else."""

import lzma
import random
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from helpers import texts

import koousql
from koousql import views
from koousql.db import rewriting

SECRETS = ("鬼龍院花子", "hanako@example.org", "interviews")
OWN_OBJECTS = """
create schema mine;
create sequence mine.ids;
create type mood as enum ('sure', 'unsure');
create table mine.z_coders (id integer primary key default nextval('mine.ids'), name text, twice as (id * 2));
create table mine.a_codes (coder integer references mine.z_coders (id), mood mood);
create table stored_notes (note text);
create index by_note on stored_notes (note);
insert into mine.z_coders (name) values ('A'), ('B');
insert into mine.a_codes values (2, 'unsure');
insert into stored_notes values ('keep');
create view mine.texts as select text from main.sentences;
create macro next_of(x) as x + 1;
comment on table stored_notes is 'mine';
"""
removals = pytest.mark.parametrize("how", ["drop", "replace"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """both.duckdb holds the corpora "private" and "public"."""
    folder = tmp_path_factory.mktemp("removal")
    generator = random.Random(0)
    filler = (f"{generator.randbytes(30).hex()}。" for _ in range(4000))
    (folder / "interviews.csv").write_text(f"text,mail\n{SECRETS[0]}はきっと来る。,{SECRETS[1]}\n", "utf-8")
    (folder / "filler.txt").write_text("\n".join(filler), "utf-8")
    (folder / "public.txt").write_text("たぶん雪だろう。", "utf-8")
    koousql.load(
        [folder / "interviews.csv", folder / "filler.txt"], folder / "both.duckdb", "private", threads=1
    )
    koousql.load(folder / "public.txt", folder / "both.duckdb", "public")
    return folder


@pytest.fixture
def remove(folder, db):
    shutil.copy(folder / "both.duckdb", db)

    def remove(how, db=db):
        if how == "drop":
            koousql.drop("private", db)
        else:
            koousql.load(folder / "public.txt", db, "private", replace=True)

    return remove


@removals
def test_no_byte_stays_and_the_space_comes_back(remove, how, db):
    before = db.read_bytes()
    assert all(secret.encode() in before for secret in SECRETS[1:])
    remove(how)
    assert list(db.parent.iterdir()) == [db]
    after = db.read_bytes()
    assert not [secret for secret in SECRETS if secret.encode() in after]
    assert len(after) < len(before)
    with koousql.open(db, "public") as corpus:
        assert texts(corpus) == ["たぶん雪だろう。"]


@removals
def test_the_users_own_objects_and_permissions_stay(remove, how, db):
    with duckdb.connect(db) as client:
        client.execute(OWN_OBJECTS)
    db.chmod(0o640)
    mode = stat.S_IMODE(db.stat().st_mode)
    remove(how)
    assert stat.S_IMODE(db.stat().st_mode) == mode
    with duckdb.connect(db) as client:
        client.execute("insert into mine.z_coders (name) values ('C')")
        for query, rows in {
            "from mine.z_coders": [(1, "A", 2), (2, "B", 4), (3, "C", 6)],
            "from mine.a_codes, stored_notes": [(2, "unsure", "keep")],
            "select distinct text, next_of(1) from mine.texts": [("たぶん雪だろう。", 2)],
            "select comment, index_count from duckdb_tables() where comment is not null": [("mine", 1)],
        }.items():
            assert client.execute(query).fetchall() == rows


@removals
def test_a_writer_is_locked_out_until_the_new_file_is_in_place(remove, how, db, monkeypatch):
    def write_from_outside(*_):
        code = "import duckdb, sys; duckdb.connect(sys.argv[1]).execute('create table lost (x integer)')"
        statuses.append(subprocess.run([sys.executable, "-c", code, db], capture_output=True).returncode)

    statuses, copy_permissions = [], rewriting.copy_permissions
    monkeypatch.setattr(
        rewriting, "copy_permissions", lambda *paths: write_from_outside(copy_permissions(*paths))
    )
    remove(how)
    write_from_outside()
    assert statuses == [1, 0]


def test_changes_that_are_still_in_the_log_are_kept(remove, db):
    code = "import duckdb, os, sys; c = duckdb.connect(sys.argv[1]); c.execute('create table t as select 7'); os._exit(0)"
    subprocess.run([sys.executable, "-c", code, db], check=True)
    assert Path(f"{db}.wal").exists()
    remove("drop")
    assert list(db.parent.iterdir()) == [db]
    with duckdb.connect(db) as client:
        assert client.execute("from t").fetchall() == [(7,)]


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("rewriting._copy", ["private", "public"]),
        ("rewriting.copy_permissions", ["private", "public"]),
        ("pathlib.Path.replace", ["public"]),
    ],
)
def test_a_killed_drop_leaves_the_old_database_or_the_new(remove, db, step, left):
    code = f"""
import os, pathlib, sys, koousql
from koousql.db import rewriting
{step} = lambda *arguments, step={step}: (step(*arguments), os._exit(9))
koousql.drop("private", sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", code, db]).returncode == 9
    with koousql.open(db) as corpus:
        assert corpus.info()["corpus"] == left
    koousql.drop("public", db)
    assert list(db.parent.iterdir()) == [db]


def test_an_upgrade_wipes_what_an_old_drop_left(remove, db):
    with duckdb.connect(db) as client:
        for (table,) in client.execute("select name from (show tables) where name like 'stored%'").fetchall():
            client.execute(f"delete from {table} where corpus_id = 1")
    assert SECRETS[1].encode() in db.read_bytes()
    koousql.upgrade(db)
    assert SECRETS[1].encode() not in db.read_bytes()


def test_a_failed_removal_changes_nothing(remove, db, monkeypatch):
    before = db.read_bytes()
    monkeypatch.setattr(views, "render", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        remove("drop")
    assert (db.read_bytes(), list(db.parent.iterdir())) == (before, [db])


def test_a_drop_removes_an_interrupted_loads_shards(remove, folder, db):
    def give_up(phase, _):
        if phase.name != "Tokenizing":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        koousql.load(folder / "interviews.csv", db, "private", replace=True, progress=give_up)
    assert Path(f"{db}.load").exists()
    remove("drop")
    assert list(db.parent.iterdir()) == [db]


def test_a_database_that_another_program_has_open_is_refused(remove, db):
    code = "import duckdb, sys; c = duckdb.connect(sys.argv[1], read_only=True); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", code, db], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as reader:
        reader.stdout.readline()
        with pytest.raises(koousql.DatabaseError, match="is locked"):
            remove("drop")


def test_the_first_releases_database_keeps_its_other_corpora(db):
    db.write_bytes(lzma.decompress((Path(__file__).parent / "fixtures" / "format-1.duckdb.xz").read_bytes()))
    with koousql.open(db) as corpus:
        dropped, *others = corpus.info()["corpus"]
        before = corpus.sql(f"from tokens where corpus <> '{dropped}' order by all").to_arrow()
    koousql.drop(dropped, db)
    with koousql.open(db) as corpus:
        assert corpus.info()["corpus"] == others != []
        assert corpus.sql("from tokens order by all").to_arrow() == before
