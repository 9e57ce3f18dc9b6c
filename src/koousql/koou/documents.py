"""The stored documents, with the metadata of a table that was given after the load."""

import json
from pathlib import Path

from koousql.database import Query
from koousql.db.relations import Relation, relation, rows
from koousql.files.source import Source
from koousql.model import Document


def documents_of(query: Query, corpus_ids: list[int]) -> Relation:
    """The table is joined as a load would join it, once for all the documents that it cannot tell apart."""
    if (key := tuple(corpus_ids)) not in query.documents:
        stored = relation("koou/subcorpora/documents", corpus_ids=corpus_ids).inlined()
        query.documents[key] = _joined(query, stored) if query.metadata else stored
    return query.documents[key]


def _joined(query: Query, stored: Relation) -> Relation:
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
    additions = []
    for row in query.records(relation("koou/subcorpora/document_keys", keyed=keyed)):
        path = Path(row["source"])
        source = sources.setdefault(row["source"], Source(path, path.name, row["source"]))
        document = Document(row["document"], [], json.loads(row["fields"]))
        if added := table.additions(source, document, row["documents"]):
            cells = {name: cell for name, cell in added.items() if cell or name not in fields}
            additions.append({"key": row["key"], "added": cells})
    query.notes += [f"{note}: {count:,}" for note, count in table.notes().items()]
    added_rows = rows("additions", additions, key="bigint", added="map(text, text)")
    return relation("koou/subcorpora/joined_documents", keyed=keyed, additions=added_rows).kept()
