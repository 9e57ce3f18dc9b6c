"""HTML: a page is a document, of the text that a reader sees. Aozora's XHTML gives what its text file would."""

import re
from collections.abc import Iterator
from typing import Any

from koousql.files.source import Sample, Source
from koousql.formats import aozora
from koousql.model import Document

SUFFIXES = (".html", ".htm", ".xhtml")

_NOT_TEXT = "title script style template noscript iframe noframes svg rt rp rtc nav footer select button"
_BLOCK = re.compile(
    "address|article|aside|blockquote|br|caption|dd|div|dl|dt|figcaption|figure|form|h[1-6]|header|hr|li|main|ol|p"
    "|pre|section|summary|table|td|th|tr|ul"
)
_BREAK = "\u2029"
_SPACE = re.compile(r"[ \t\n\f]+")
# The line ends of the markup show as nothing in Japanese.
_LINE_END_IN_JAPANESE = re.compile(
    r"(?<![ \t\n\f])(?:(?<![!-~])[ \t]*+\n[ \t\n]*+|[ \t]*+\n[ \t\n]*+(?![!-~]))"
)
_AOZORA_FIELDS = {
    "title": "//h1[@class='title']",
    "subtitle": "//h2[@class='subtitle']",
    "author": "//h2[@class='author']",
    "contributors": "//h2[@class='translator' or @class='editor' or @class='henyaku']",
}


def recognises(sample: Sample) -> bool:
    return bool(re.match(r"(?i)\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|html)\b", sample.head))


def read(source: Source) -> Iterator[Document]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # A browser reads on after </html>, and libxml2 does not.
    page = etree.fromstring(re.sub(r"(?i)</(?:body|html) *+>", "<p>", source.whole_text()).encode(), parser)
    for error in parser.error_log.filter_from_fatals():
        raise source.error(error.line, "the tags are nested more than 2,000 deep.", "Save its text as .txt.")
    if page is None:
        return
    title = page.findtext(".//title", "").strip()
    etree.strip_elements(page, *_NOT_TEXT.split(), with_tail=False)
    work = page.xpath("//div[@class='main_text'][not(ancestor::div[@class='main_text'])]")
    if work and page.xpath("//div[@class='bibliographical_information'] | //h1[@class='title']"):
        for picture in page.iterfind(".//img[@class='gaiji']"):
            picture.text = f"※［＃{picture.get('alt', '')[2:-1]}］"
        fields = {name: " ".join(map(_text_of, page.xpath(path))) for name, path in _AOZORA_FIELDS.items()}
        metadata = {name: aozora.plain(value, source) for name, value in fields.items() if value}
        footer = "\n".join(map(_text_of, page.xpath("//div[@class='bibliographical_information']")))
        text = aozora.plain("\n".join(map(_text_of, work)), source)
        yield Document(source.name, [text], {**metadata, **aozora.year_in(footer)})
    else:
        parts = page.xpath("//main[not(ancestor::main)]") or [page]
        yield Document(source.name, ["\n".join(map(_text_of, parts))], {"title": title} if title else {})


def _text_of(root: Any) -> str:
    from lxml import etree

    pieces = []
    in_pre = 0
    for event, element in (walk := etree.iterwalk(root, ("start", "end"))):
        if _BLOCK.fullmatch(element.tag) and (event, element.tag) != ("end", "br"):
            pieces.append(_BREAK)
            in_pre += (element.tag == "pre") * (1 if event == "start" else -1)
        if event == "start" and element.get("hidden") is not None:
            walk.skip_subtree()
        elif text := element.text if event == "start" else element is not root and element.tail:
            pieces.append(text.replace("\n", _BREAK) if in_pre else text)
    text = _SPACE.sub(" ", _LINE_END_IN_JAPANESE.sub("", "".join(pieces)))
    return text.replace(_BREAK, "\n").strip(" \n")
