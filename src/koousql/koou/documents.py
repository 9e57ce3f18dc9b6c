"""The stored documents, with the metadata of a table that was given after the load."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

from koousql.database import Query
from koousql.db.relations import Relation, relation, rows
from koousql.files.source import Source
from koousql.model import Document


def documents_of(query: Query, corpus_ids: list[int], fields: tuple[str, ...] | None = None) -> Relation:
    """Of the table it takes only `fields`, if given: they stand in the query's SQL, which a report publishes."""
    if (key := tuple(corpus_ids)) not in query.documents:
        stored = relation("koou/subcorpora/documents", corpus_ids=corpus_ids).inlined()
        query.documents[key] = cache(_joiner(query, stored)) if query.metadata else lambda _: stored
    return query.documents[key](fields)


def _joiner(query: Query, stored: Relation) -> Callable[[tuple[str, ...] | None], Relation]:
    """The table is joined as a load would join it, once for all the documents that it cannot tell apart."""
    from koousql.files.metadata import MetadataTable

    assert query.metadata
    table = MetadataTable(query.metadata)
    fields = query.values(relation("koou/subcorpora/field_types", documents=stored))
    keyed = relation(
        "koou/subcorpora/keyed_documents",
        documents=stored,
        # With none shared, all are read, so that the message can name them.
        fields=[name for name in fields if table.reads(name)] or ([] if table.names_files else fields),
        by_name=table.names_files,
    ).kept()
    sources: dict[str, Source] = {}
    additions: dict[int, dict[str, object]] = {}
    for row in query.records(relation("koou/subcorpora/document_keys", keyed=keyed)):
        path = Path(row["source"])
        source = sources.setdefault(row["source"], Source(path, path.name, row["source"]))
        document = Document(row["document"], [], json.loads(row["fields"]))
        if added := table.additions(source, document, row["documents"]):
            additions[row["key"]] = {name: cell for name, cell in added.items() if cell or name not in fields}
    query.notes += [f"{note}: {count:,}" for note, count in table.notes().items()]

    def joined(wanted: tuple[str, ...] | None) -> Relation:
        records = [
            {"key": key, "added": cells}
            for key, added in additions.items()
            if (cells := {name: cell for name, cell in added.items() if wanted is None or name in wanted})
        ]
        added_rows = rows("additions", records, key="bigint", added="map(text, text)")
        return relation("koou/subcorpora/joined_documents", keyed=keyed, additions=added_rows).kept()

    return joined
