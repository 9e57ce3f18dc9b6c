"""The steps from shards to counts. Each reads and writes the stage's files, so parts can run anywhere."""

import pyarrow as pa

from koousql.db.relations import Relation, relation, rows, union
from koousql.koou import counting, matching
from koousql.koou.counting import STORED_MIN_COUNT
from koousql.koou.rules import PHRASE_COLUMNS, WORD_CONDITIONS, Rule
from koousql.loading.counting.parts import read_part, write_parts
from koousql.loading.counting.stage import Share, Stage
from koousql.loading.work import Work, parquet

# Of a job's memory. The rest is DuckDB's.
_SHARE_FOR_WINDOWS = 1 / 6
_PHRASE_COLUMNS = {"rule_id": "integer", **dict.fromkeys(PHRASE_COLUMNS, "text")}
_RULE_COLUMNS = {"rule_id": "integer", **dict.fromkeys(("role", *WORD_CONDITIONS), "text")}


def number_words(stage: Stage, word_rules: list[Rule]) -> None:
    """Merge the shards' word types into one vocabulary."""
    files = [placed.shard.file(stage.shard_folder, "entries") for placed in stage.shards]
    entries = parquet("entries", [*files, *stage.files("stored_entries")])
    numbered = relation("loading/vocabulary/numbered_entries", entries=entries).kept()
    word_types = relation("loading/vocabulary/word_types", numbered_entries=numbered).materialized()
    rules = rows("rules", [{**rule, "rule_id": n} for n, rule in enumerate(word_rules)], **_RULE_COLUMNS)
    met = matching.matching_rules(rules, word_types)
    vocabulary = relation(
        "loading/vocabulary/vocabulary", word_types=word_types, rules=rules, matching_rules=met
    )
    with stage.work() as work:
        word_ids = relation("loading/vocabulary/word_ids", numbered_entries=numbered)
        stage.save_column("word_ids", work.table(word_ids))
        work.save(vocabulary, stage.file("vocabulary"))


def find_repeats(stage: Stage, dedupe: bool) -> int:
    repeats = pa.table({"sentence_id": pa.array([], pa.int64())})
    if dedupe:
        with stage.work() as work:
            sentences = work.arrow("sentences", stage.share(["sentence_id", "text"], Share()))
            repeats = work.table(relation("loading/repeats", sentences=sentences))
    stage.save_column("repeats", repeats)
    return len(repeats)


def find_uses(stage: Stage, share: Share, phrases: list[Rule], is_hits: bool) -> None:
    """Find the triggers and quotation marks."""
    vocabulary = stage.read("vocabulary")
    with stage.work() as work:
        columns = ["sentence_id", "document_id", "word_ids", "is_repeat"]
        sentences = work.arrow("sentences", stage.share(columns, share).read_all())
        marked = relation("loading/triggers/marked_words", sentences=sentences, vocabulary=vocabulary).kept()
        marks = relation("loading/triggers/quote_marks", marked_words=marked, vocabulary=vocabulary)
        work.save(marks, stage.file(f"quote_marks.{share.number}"))

        uses = _found_uses(marked, phrases, sentences, vocabulary)
        if is_hits:
            uses = matching.at_keys(uses.kept(), _keys(stage, work).kept(), sentences, vocabulary)
        work.save(uses, stage.file(f"found_uses.{share.number}"))


def _found_uses(marked: Relation, rules: list[Rule], sentences: Relation, vocabulary: Relation) -> Relation:
    # A corpus keeps the rules that it was loaded with, which may lack a column.
    numbered = [{**dict.fromkeys(PHRASE_COLUMNS, ""), **rule, "rule_id": n} for n, rule in enumerate(rules)]
    phrases = rows("phrases", numbered, **_PHRASE_COLUMNS).materialized()
    spellings = relation("loading/triggers/phrase_spellings", phrases=phrases)
    candidates = relation(
        "loading/triggers/candidates",
        marked_words=marked,
        phrase_matches=matching.phrase_matches(spellings, sentences, vocabulary),
        phrases=phrases,
        spellings=spellings,
        vocabulary=vocabulary,
    ).materialized()
    shared = {"candidates": candidates, "phrases": phrases, "sentences": sentences}
    other_senses = relation("loading/triggers/other_senses", **shared, vocabulary=vocabulary).materialized()
    return relation("loading/triggers/found_uses", **shared, other_senses=other_senses)


def _keys(stage: Stage, work: Work) -> Relation:
    sentences = work.arrow("sentences", stage.sentences(["sentence_id", "text", "mentions", "is_repeat"]))
    new = relation("loading/publishing/mentions", sentences=sentences)
    return union(stage.read("stored_keys"), new) if stage.files("stored_keys") else new


def name_triggers(stage: Stage) -> None:
    found = stage.read("found_uses")
    with stage.work() as work:
        work.save(relation("loading/triggers/spellings", found_uses=found), stage.file("spellings"))
        spellings = stage.read("spellings")
        uses = relation("loading/triggers/uses", found_uses=found, spellings=spellings).kept()
        work.save(
            relation("loading/triggers/triggers", uses=uses, spellings=spellings), stage.file("triggers")
        )
        work.save(relation("loading/triggers/sorted_uses", uses=uses), stage.file("uses"))


def cut_windows(stage: Stage, share: Share, parts: int) -> list[int]:
    """Returns how many bytes go to each part."""
    found = stage.read(f"found_uses.{share.number}")
    uses = relation("loading/triggers/uses", found_uses=found, spellings=stage.read("spellings"))
    path = stage.folder / f"windows.{share.number}.arrow"
    with stage.work() as work:
        sentences = work.arrow("sentences", stage.share(["sentence_id", "word_ids", "is_repeat"], share))
        kept = relation("loading/without_repeats", sentences=sentences)
        windows = counting.windows(
            counting.with_triggers(kept, counting.first_uses(uses)), stage.read("vocabulary")
        )
        return work.connection.stream(
            work.sql(relation("loading/pairs/parts", windows=windows, parts=parts)),
            lambda in_parts: write_parts(in_parts, parts, path, stage.words),
        )


def count_pairs(stage: Stage, part: int, parts: int, size: int) -> None:
    """Count the responses of a part, whose windows take `size` bytes, against every trigger."""
    stream = read_part(stage.window_files(), part, parts)
    totals, pairs = [], []
    with stage.work() as work:
        if size < _SHARE_FOR_WINDOWS * stage.resources.memory:
            windows = work.arrow("windows", stream.read_all())
        else:  # slower, but DuckDB can spill a table of its own
            windows = work.arrow("windows", stream).kept()
        for length in counting.RESPONSE_LENGTHS:
            totals.append(work.table(counting.response_totals(windows, length, STORED_MIN_COUNT)))
            counted = work.arrow("totals", totals[-1])
            pairs.append(work.table(counting.pair_counts(windows, counted, length, STORED_MIN_COUNT)))
    stage.save(f"response_totals.{part}", totals)
    stage.save(f"pair_counts.{part}", pairs)
