"""The steps from shards to counts. Each reads and writes the stage's files, so parts can run anywhere."""

import pyarrow as pa

from koousql.db.templates import Rows, statement
from koousql.koou.rules import Rule
from koousql.loading.counting.parts import read_part, write_parts
from koousql.loading.counting.stage import Share, Stage, glob_safe
from koousql.loading.options import STORED_MIN_COUNT

# Of a job's memory. The rest is DuckDB's.
_SHARE_FOR_WINDOWS = 1 / 6


def number_words(stage: Stage, word_rules: list[Rule]) -> None:
    """Merge the shards' word types into one vocabulary."""
    files = [placed.shard.file(stage.shard_folder, "entries") for placed in stage.shards]
    files += stage.folder.glob("stored_entries.parquet")
    with stage.connect() as connection:
        connection.run(
            statement("loading/numbered_entries", files=list(map(glob_safe, files))).into("numbered_entries")
        )
        stage.save_column("word_ids", connection.table(statement("loading/word_ids")))
        connection.run(
            statement("loading/vocabulary", word_rules=Rows(word_rules)).saved_as(stage.file("vocabulary"))
        )


def find_repeats(stage: Stage, dedupe: bool) -> int:
    repeats = pa.table({"sentence_id": pa.array([], pa.int64())})
    if dedupe:
        with stage.connect() as connection:
            connection.register("all_sentences", stage.share(["sentence_id", "text"], Share()))
            repeats = connection.table(statement("loading/repeats"))
    stage.save_column("repeats", repeats)
    return len(repeats)


def find_uses(stage: Stage, share: Share, phrases: list[Rule], is_hits: bool) -> None:
    """Find the triggers and quotation marks."""
    with stage.connect("vocabulary") as connection:
        columns = ["sentence_id", "document_id", "word_ids", "is_repeat"]
        connection.register("searched_sentences", stage.share(columns, share).read_all())
        connection.run(statement("loading/marked_words").into("marked_words"))
        connection.run(statement("loading/quote_marks").saved_as(stage.file(f"quote_marks.{share.number}")))
        uses = statement("loading/found_uses", phrases=Rows(phrases))
        if is_hits:
            connection.run(uses.into("found"))
            connection.register(
                "new_sentences", stage.sentences(["sentence_id", "text", "mentions", "is_repeat"])
            )
            connection.run(statement("loading/mentions").into("keys"))
            if stage.file("stored_keys").exists():
                connection.run(f"insert into keys by name from {stage.reader('stored_keys')}")
            uses = statement("koou/at_keys")
        connection.run(uses.saved_as(stage.file(f"found_uses.{share.number}")))


def name_triggers(stage: Stage) -> None:
    with stage.connect("found_uses") as connection:
        connection.run(statement("loading/trigger_spellings").saved_as(stage.file("trigger_spellings")))
        connection.run(f"create view trigger_spellings as from {stage.reader('trigger_spellings')}")
        connection.run(statement("loading/uses").into("uses"))
        connection.run(statement("loading/triggers").saved_as(stage.file("triggers")))
        connection.run(statement("loading/sorted_uses").saved_as(stage.file("uses")))


def cut_windows(stage: Stage, share: Share, parts: int) -> list[int]:
    """Returns how many bytes go to each part."""
    with stage.connect("vocabulary", "trigger_spellings") as connection:
        connection.run(f"create view found_uses as from {stage.reader(f'found_uses.{share.number}')}")
        connection.register("share", stage.share(["sentence_id", "word_ids", "is_repeat"], share))
        path = stage.folder / f"windows.{share.number}.arrow"
        return connection.stream(
            statement("loading/windows", parts=parts),
            lambda windows: write_parts(windows, parts, path, stage.words),
        )


def count_pairs(stage: Stage, part: int, parts: int, size: int) -> None:
    """Count the responses of a part, whose windows take `size` bytes, against every trigger."""
    windows = read_part(stage.window_files(), part, parts)
    totals, pairs = [], []
    with stage.connect() as connection:
        if size < _SHARE_FOR_WINDOWS * stage.resources.memory:
            connection.register("windows", windows.read_all())
        else:  # slower, but DuckDB can spill a table of its own
            connection.register("stream", windows)
            connection.run("create table windows as from stream")
        for length in range(1, 6):
            params = {
                "length": length,
                "min_count": STORED_MIN_COUNT,
                "windows": "windows",
                "totals": "totals",
            }
            totals.append(connection.table(statement("koou/response_totals", **params)))
            connection.register("totals", totals[-1])
            pairs.append(connection.table(statement("koou/pair_counts", **params)))
    stage.save(f"response_totals.{part}", totals)
    stage.save(f"pair_counts.{part}", pairs)
