"""From a document as its file has it to the text that is analysed."""

from dataclasses import replace

from koousql.files.source import Source
from koousql.model import OWN_DICTIONARY, Document
from koousql.text import analysed, typed, wrapping


def prepared(source: Source, document: Document) -> Document:
    options = source.options
    if document.tagset is None:
        if options.join_lines is not False and not document.one_sentence_a_line:
            document.content = wrapping.unwrapped(document.content, bool(options.join_lines), source.notes)
        document.content = typed.cleaned(document.content, source.notes)
        return document
    if options.dictionary == OWN_DICTIONARY or not (options.dictionary or document.unfit_analysis):
        return document
    whose = f"{document.unfit_analysis}'s" if document.unfit_analysis else "their own"
    source.notes[f"files analysed afresh, in place of {whose} words (--dictionary own keeps those)"] = 1
    return replace(document, content=analysed.without_words(document.content), tagset=None)
