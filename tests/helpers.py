"""Short ways to read a corpus in a test."""

from koousql.files.options import ReadOptions
from koousql.files.source import Source
from koousql.formats import registry
from koousql.loading.tokenizing.preparing import prepared
from koousql.text.splitting import split


def cells(corpus, trigger, response):
    rows = corpus.measures(trigger, top=0, min_count=1)
    return next(
        ((row["a"], row["b"], row["c"], row["d"]) for row in rows if row["response"] == response), None
    )


def texts(corpus):
    return corpus.sql("select text from sentences order by sentence_id")["text"]


def uses(corpus):
    return {row["trigger"]: row["uses"] for row in corpus.sql("from triggers")}


def contents(corpus):
    """Every stored row, but for the names of the files."""
    tables = corpus.sql("select table_name from duckdb_tables() where table_name like 'stored%'")[
        "table_name"
    ]
    return {
        table: corpus.sql(f"from {table} order by all").to_arrow()
        for table in tables
        if table != "stored_sources"
    }


def documents_in(path, **options):
    """What a file's reader yields, as (name, content, metadata)."""
    source = Source.of(path, ReadOptions(**options))
    documents = registry.read(source, registry.format_of(source))
    return [(document.name, list(document.content), dict(document.metadata)) for document in documents]


def sentences_in(path, **options):
    """The sentences that a load would store, without the load."""
    source = Source.of(path, ReadOptions(**options))
    return [
        sentence
        for document in registry.read(source, registry.format_of(source))
        for passage in prepared(source, document).content
        for sentence in (split(passage) if isinstance(passage, str) else [passage.text])
    ]
