"""Labelled text under an extension that says nothing, known by its first bytes."""

import re
from pathlib import Path

from koousql.files.source import Source

_HEAD_BYTES = 1 << 15
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_BINARY_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
# Only marks that plain text would never hold. All are ASCII, so the encoding need not be known.
_SPANS = (
    rb'"(?:entities|ents|spans|labels?|annotations)"\s*:\s*\[\s*'
    rb'(?:\[\s*\d+\s*,\s*\d+\s*,\s*"|\{[^{}]{0,500}"(?:start|start_offset|span)"\s*:)'
    rb'|"ner_tags"\s*:|"was_cancelled"\s*:|"(?:tags|labels|ner)"\s*:\s*\[\s*"(?:O"|B-)'
)
_INLINE = (
    rb"<(?:ENAMEX|TIMEX|NUMEX)\s+TYPE\s*="
    rb"|<(ORGANIZATION|PERSON|LOCATION|ARTIFACT|DATE|TIME|MONEY|PERCENT)>[^<\n]{1,300}</\1>"
)
_CONLLU_WORD = rb"\n1\t(?:[^\t\n]+\t){5}[\d_]+\t[^\t\n]+\t[^\t\n]+\t[^\t\n]+\n"
_PREFIXED_TAG = rb"[ \t][BISU]-[^\s]{1,100}[ \t]*\n"
_ANY_TAG = rb"[ \t](?:O|[BIESLUM]-[^\s]{1,100})$"


def beside(source: Source, suffix: str) -> Path:
    """The file of the same name with another extension, in either case."""
    in_capitals = source.path.with_suffix(suffix.upper())
    return in_capitals if in_capitals.is_file() else source.path.with_suffix(suffix)


def labelled_format(source: Source) -> str | None:
    if source.suffix in (".txt", ".text") and beside(source, ".ann").is_file():
        return "brat"
    if source.suffix in _BINARY_SUFFIXES:
        return None
    with source.open_bytes() as stream:
        head = b"\n" + stream.read(_HEAD_BYTES).replace(b"\0", b"").replace(b"\r", b"\n") + b"\n"
    if source.suffix in _JSON_SUFFIXES:
        return "spans" if re.search(_SPANS, head) else None
    if b"# S-ID:" in head[:12]:
        return "knp"
    if b"\n1\t" in head and re.search(_CONLLU_WORD, head):
        return "conllu"
    if source.suffix != ".csv" and b"</" in head and re.search(_INLINE, head):
        return "inline"
    if any(mark in head for mark in (b"B-", b"I-", b"S-", b"U-")) and re.search(_PREFIXED_TAG, head):
        lines = [line.rstrip() for line in head.split(b"\n") if line.strip() and not line.startswith(b"#")]
        untagged = sum(not re.search(_ANY_TAG, line) for line in lines)
        return "bio" if untagged <= len(lines) // 4 else None
    return None
