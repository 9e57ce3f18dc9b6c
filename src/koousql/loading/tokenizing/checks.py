"""What may join a corpus. Each check fails as soon as the reader has reached the cause."""

from dataclasses import dataclass, field
from typing import NamedTuple

from koousql.errors import InputError
from koousql.files import limits
from koousql.files.source import Source
from koousql.model import Document, Sentence

OWN_WORDS = "the corpus's own words"


class Analysis(NamedTuple):
    """Where a corpus's words come from."""

    dictionary: str
    version: str
    tagset: str

    def __str__(self) -> str:
        name = "words of its own" if self.dictionary == OWN_WORDS else f"{self.dictionary} {self.version}"
        return f"{name} ({self.tagset} tags)"


@dataclass
class InputChecks:
    of_raw_text: Analysis
    analysis: Analysis | None = None  # the corpus's, once anything has set it
    set_by: str = ""
    stored_sources: dict[str, str] = field(default_factory=dict)  # names by digest
    digests: list[str] = field(default_factory=list)

    def check_tagset(self, source: Source, tagset: str | None) -> None:
        self.check_analysis(source.shown, Analysis(OWN_WORDS, "", tagset) if tagset else self.of_raw_text)

    def check_analysis(self, origin: str, analysis: Analysis) -> None:
        if self.analysis is None:
            self.analysis, self.set_by = analysis, origin
        elif analysis != self.analysis:
            is_raw = OWN_WORDS not in (analysis.dictionary, self.analysis.dictionary)
            raise InputError(
                f"one corpus cannot mix analyses: {self.set_by} has {self.analysis}, "
                f"and {origin} would have {analysis}.",
                "Use the same --dictionary and --user-dictionary, or another --corpus."
                if is_raw
                else "Load them as separate corpora, with --corpus. Or give --dictionary: unidic-lite analyses "
                "every file afresh, and own keeps every file's words.",
            )

    def check_passage(self, source: Source, document: Document, content: str | Sentence) -> None:
        words = None if isinstance(content, str) else content.words
        if (words is None) != (document.tagset is None):
            raise source.error(
                None,
                f"document {document.name} mixes analysed sentences with raw ones.",
                "Give every sentence its words, or none.",
            )
        if isinstance(content, Sentence) and len(content.text) > limits.LONGEST_GIVEN_SENTENCE:
            raise source.error(
                None,
                f"a sentence has more than {limits.LONGEST_GIVEN_SENTENCE:,} characters. "
                f'It starts "{content.text[:20]}".',
                "Check that the file marks where its sentences end.",
            )

    def check_digest(self, source: Source, digest: str) -> None:
        if digest in self.stored_sources:
            raise source.error(
                None,
                f"its text is already in the corpus, from {self.stored_sources[digest]}.",
                "Leave it out. To load it anew, use --replace.",
            )
        self.digests.append(digest)

    def merge(self, other: InputChecks) -> None:
        """Take in what a copy checked on another machine."""
        if other.analysis:
            self.check_analysis(other.set_by, other.analysis)
        self.digests += other.digests

    def notes(self) -> dict[str, int]:
        copies = len(self.digests) - len(set(self.digests))
        return {"files with the same text as another (--dedupe drops repeats)": copies} if copies else {}
