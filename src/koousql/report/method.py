"""What a reader needs in order to make the report again: corpora, files, settings and versions."""

from collections.abc import Sequence
from importlib.metadata import version

from koousql.database import Database
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import relation
from koousql.output.figures.style import Words
from koousql.report.page import Page
from koousql.version import VERSION

_SIZES = ("documents", "sentences", "words")


def add_method(
    page: Page, database: Database, corpora: Sequence[CorpusRecord], train: str | None, settings: list[str]
) -> None:
    words, used = page.words, [*corpora, *([database.corpus_named(train)] if train else [])]
    rows = [
        {
            "corpus": words["as_training"].format(corpus=train) if each.corpus == train else each.corpus,
            **{size: getattr(each, size) for size in _SIZES},
            "dictionary": f"{each.dictionary} {each.dictionary_version}"
            if each.dictionary_version
            else words["own_words"],
            "loaded_with": _loaded_with(each, words),
        }
        for each in used
    ]
    with database.query() as query:
        files = query.records(
            relation("report/sources", corpus_ids=[each.corpus_id for each in used], named=10)
        )
    page.parts |= {
        "sizes": {size: sum(getattr(each, size) for each in corpora) for size in _SIZES},
        "corpora": page.glossary.table(rows, *rows[0]),
        "files": page.glossary.table(files, "corpus", "format", "encoding", "files", "file_names"),
        "settings": settings,
        "made_with": words["made_with"].format(version=VERSION, duckdb=version("duckdb")),
    }


def _loaded_with(corpus: CorpusRecord, words: Words) -> str:
    if "options" in corpus.settings:
        return " ".join(corpus.settings["options"]) or words["defaults"]
    return " ".join([*["--dedupe"] * bool(corpus.settings.get("dedupe")), words["not_recorded"]])
