"""The steps from shards to counts. Each reads and writes the stage's files, so parts can run anywhere."""

import pyarrow as pa

from koousql.loading.options import STORED_MIN_COUNT
from koousql.loading.stage import Stage, glob_safe
from koousql.rules import Rule
from koousql.templates import Rows, statement

# How much of a count's time has passed when it reaches responses of one to five words.
_DONE_BEFORE_LENGTH = (0.3, 0.42, 0.62, 0.8, 0.92)


def number_words(stage: Stage, word_rules: list[Rule]) -> None:
    """Merge the shards' word types into one vocabulary."""
    files = [placed.shard.file(stage.shard_folder, "entries") for placed in stage.shards]
    files += stage.folder.glob("stored_entries.parquet")
    with stage.connect() as connection:
        connection.run(
            statement("loading/numbered_entries", files=list(map(glob_safe, files))).into("numbered_entries")
        )
        stage.save_column("slot_ids", connection.table(statement("loading/slot_ids")))
        connection.run(
            statement("loading/vocabulary", word_rules=Rows(word_rules)).saved_as(stage.file("vocabulary"))
        )


def find_repeats(stage: Stage, dedupe: bool) -> int:
    repeats = pa.table({"sentence_id": pa.array([], pa.int64())})
    if dedupe:
        with stage.connect() as connection:
            connection.register("all_sentences", stage.sentences(["sentence_id", "text"], with_stored=True))
            repeats = connection.table(statement("loading/repeats"))
    stage.save_column("repeats", repeats)
    return len(repeats)


def find_uses(stage: Stage, part: int, parts: int, phrases: list[Rule], is_hits: bool) -> None:
    """Find the triggers and quotation marks of a share of the shards. Part 0 also takes the stored sentences."""
    shards = stage.shards[part::parts]
    with stage.connect("vocabulary") as connection:
        columns = ["sentence_id", "document_id", "word_ids", "is_repeat"]
        connection.register("stream", stage.sentences(columns, shards, with_stored=part == 0))
        connection.run("create table searched_sentences as from stream")
        connection.run(statement("loading/marked_words").into("marked_words"))
        connection.run(statement("loading/quote_marks").saved_as(stage.file(f"quote_marks.{part}")))
        uses = statement("loading/found_uses", phrases=Rows(phrases))
        if is_hits:
            connection.run(uses.into("found"))
            connection.register(
                "new_sentences", stage.sentences(["sentence_id", "text", "mentions", "is_repeat"], shards)
            )
            connection.run(statement("loading/mentions").into("keys"))
            if part == 0 and stage.file("stored_keys").exists():
                connection.run(f"insert into keys by name from {stage.reader('stored_keys')}")
            uses = statement("koou/at_keys")
        connection.run(uses.saved_as(stage.file(f"found_uses.{part}")))


def name_triggers(stage: Stage) -> None:
    with stage.connect("found_uses") as connection:
        connection.run(statement("loading/trigger_spellings").into("trigger_spellings"))
        connection.run(statement("loading/uses").into("uses"))
        connection.run(statement("loading/triggers").saved_as(stage.file("triggers")))
        connection.run(statement("corpus/table", table="uses").saved_as(stage.file("uses")))


def count_pairs(stage: Stage, part: int, parts: int) -> None:
    """Count one share of the responses against every trigger. Each part's counts are final."""
    with stage.connect("vocabulary", "uses") as connection:
        connection.register(
            "stream", stage.sentences(["sentence_id", "word_ids", "is_repeat"], with_stored=True)
        )
        connection.run("create view counted_sentences as from stream where not is_repeat")
        connection.run(statement("koou/windows", part=part, parts=parts).into("windows"))
        connection.run(statement("koou/first_uses").into("first_uses"))
        for length, done in enumerate(_DONE_BEFORE_LENGTH, 1):
            stage.report(done)
            params = {"length": length, "min_count": STORED_MIN_COUNT}
            connection.run(statement("koou/response_totals", **params).into("totals"))
            totals = statement("corpus/table", table="totals")
            connection.run(totals.saved_as(stage.file(f"response_totals.{length}.{part}")))
            pairs = statement("koou/pair_counts", totals="totals", **params)
            connection.run(pairs.saved_as(stage.file(f"pair_counts.{length}.{part}")))
