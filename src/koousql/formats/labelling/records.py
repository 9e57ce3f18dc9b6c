"""The records of labelled JSON or Parquet, each with its text and its labels at the top."""

import json
import re
from collections.abc import Iterator
from typing import Any

from koousql.files.grids import open_parquet
from koousql.files.json_records import json_lines, json_records
from koousql.files.source import Source
from koousql.formats.labelling.labels import labels_in

Record = dict[str, Any]

_FLAT_LIST = re.compile(r"\s*\[[^\[\]]*\]\s*")


def labelled_records(source: Source) -> Iterator[tuple[int, Record | None]]:
    """None for a record that its tool marks as rejected."""
    for line, record in _written(source):
        match record:
            case [str(text), dict(rest)]:
                yield line, {**rest, "text": text}
            case {"answer": "reject" | "ignore"} | {"was_cancelled": True}:
                yield line, None
            case {"data": dict()}:
                yield line, _label_studio_task(source, line, record)
            case dict():
                yield line, record
            case list() if source.options.is_prediction:
                yield line, {"predictions": record}
            case _:
                raise source.error(
                    line, "the record is not an object.", 'Write it as {"text": ..., "entities": [...]}.'
                )


def _written(source: Source) -> Iterator[tuple[int, Any]]:
    if source.suffix == ".parquet":
        return enumerate(parquet_records(source), 1)
    # A system may write each sentence's labels as a bare list.
    if source.options.is_prediction and _FLAT_LIST.fullmatch(next(source.lines(), (0, ""))[1]):
        return json_lines(source)
    return json_records(source)


def parquet_records(source: Source) -> Iterator[Record]:
    """Integer tags get the names that Hugging Face keeps in the schema, unless --labels names them."""
    with open_parquet(source) as (schema, batches):
        names = _class_names(source, json.loads((schema.metadata or {}).get(b"huggingface", "{}")))
        for record in (record for batch in batches for record in batch.to_pylist()):
            for field, value in record.items():
                if (known := names.get(field, names.get("ner_tags"))) and isinstance(value, list):
                    is_tags = field in names or field.startswith("pred")
                    record[field] = [
                        known.get(tag, tag) if is_tags and type(tag) is int else tag for tag in value
                    ]
            yield record


def _class_names(source: Source, carried: Any) -> dict[str, dict[int, str]]:
    own, names = labels_in(source.options.labels), {}
    match carried:
        case {"info": {"features": dict(features)}}:
            for field, feature in features.items():
                match feature:
                    case {"feature": {"names": list(tags)}} | [{"names": list(tags)}]:
                        names[field] = {
                            number: tag for number, tag in enumerate(tags) if str(number) not in own
                        }
    return names


def _label_studio_task(source: Source, line: int, task: Record) -> Record | None:
    """Its `annotations` and `predictions` are each a list of spans, or None where there was no attempt."""
    texts = [value for value in task["data"].values() if isinstance(value, str)]
    record = {"id": task.get("id"), **({"text": texts[0]} if len(texts) == 1 else task["data"])}
    annotations = task.get("annotations") or task.get("completions") or []
    record["annotations"] = _chosen_result(source, line, annotations)
    if annotations and record["annotations"] is None:
        return None
    if "predictions" in task:
        # An export may hold only their ids.
        given = task["predictions"] if isinstance(task["predictions"], list) else []
        record["predictions"] = _chosen_result(
            source, line, [each for each in given if type(each) is not int]
        )
    return record


def _chosen_result(source: Source, line: int, attempts: Any) -> list[Record] | None:
    if not isinstance(attempts, list) or not all(
        isinstance(attempt, dict) and isinstance(attempt.get("result"), list) for attempt in attempts
    ):
        raise source.error(line, 'an annotation has no list "result".', "Export the project as JSON again.")
    if not (kept := [attempt for attempt in attempts if not attempt.get("was_cancelled")]):
        return None
    if len(kept) > 1:
        source.notes["records annotated several times, read by the ground truth or else the last"] += 1
    chosen = next((attempt for attempt in kept if attempt.get("ground_truth")), kept[-1])
    values = [result.get("value") for result in chosen["result"] if isinstance(result, dict)]
    spans = [value for value in values if isinstance(value, dict) and "labels" in value]
    if others := len(chosen["result"]) - len(spans):
        source.notes["relations, choices and other results skipped"] += others
    return spans
