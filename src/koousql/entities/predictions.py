"""Files of labelled sentences, and the names of the systems that wrote them."""

import os
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from koousql.errors import UsageError
from koousql.files.options import PredictionOptions, ReadOptions
from koousql.files.source import COMPRESSED_SUFFIXES
from koousql.formats import registry
from koousql.model import PathLike, Paths, Sentence, listed

Predictions = Paths | Mapping[str, PathLike]  # a file or folder per system, perhaps under its name

LABELLED_FORMATS = ("bio", "conllu", "knp", "spans", "inline", "brat")


def reading_options(
    *,
    prediction_format: str | None = None,
    prediction_column: int | str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    labels: PathLike | None = None,
    strict: bool = False,
) -> PredictionOptions:
    """What a query's `**reading` may hold: the command line's options, under their names."""
    return PredictionOptions(
        format=prediction_format,
        tag_column=prediction_column,
        encoding=encoding,
        text_column=text_column,
        labels=labels,
        strict=strict,
    )


def name_systems(predictions: Predictions) -> dict[str, PathLike]:
    """A system is named after its file, or its whole path where names would clash."""
    if isinstance(predictions, Mapping):
        systems = dict(predictions)
    else:
        paths = list({os.path.realpath(path): path for path in listed(predictions)}.values())
        names = [_stem(Path(path)) for path in paths]
        clashing = {"MEAN", ""} | {name for name in names if names.count(name) > 1}
        systems = {
            str(path) if name in clashing else name: path for name, path in zip(names, paths, strict=True)
        }
    if not systems:
        raise UsageError("there are no predictions.", "Name a file for each system with --predictions.")
    if "MEAN" in systems:
        raise UsageError('"MEAN" is the name of the mean over systems.', "Give the system another.")
    return {name.encode(errors="backslashreplace").decode(): path for name, path in systems.items()}


def _stem(path: Path) -> str:
    for suffixes in (
        COMPRESSED_SUFFIXES,
        {suffix for name in registry.FORMATS for suffix in registry.module_of(name).SUFFIXES},
    ):
        if path.suffix.lower() in suffixes:
            path = path.with_suffix("")
    return path.name


def read_sentences(
    paths: Sequence[PathLike], options: ReadOptions, usual_format: str | None, notes: Counter[str]
) -> tuple[list[Sentence], list[str]]:
    """The sentences as a load would store them, and each file's format."""
    from koousql.files.discovery import find_sources
    from koousql.text.splitting import clean_sentence

    sentences: list[Sentence] = []
    read_formats = []
    texts = [Path(path).with_suffix(".txt") if Path(path).suffix == ".ann" else path for path in paths]
    with tempfile.TemporaryDirectory(prefix="koousql-") as spool:
        for source in find_sources(texts, options, registry.is_input, Path(spool), notes):
            format = registry.format_of(source)
            if format not in LABELLED_FORMATS:
                if options.format or not usual_format:
                    raise source.error(
                        None,
                        f"the format {format} has no entities.",
                        f"Name one of: {', '.join(LABELLED_FORMATS)}.",
                    )
                format = usual_format
            read_formats.append(format)
            for document in registry.read(source, format):
                cleaned = (clean_sentence(each) for each in document.content if isinstance(each, Sentence))
                sentences += (sentence for sentence in cleaned if sentence.words or sentence.text.strip())
            notes.update(source.notes)
    return sentences, read_formats
