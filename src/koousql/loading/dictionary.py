"""The MeCab dictionary that analyses a corpus, and where its features stand."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Dictionary:
    name: str
    version: str
    tagset: str
    lemma_field: int
    reading_field: int
    # As MeCab prints them. Where the left id fixes the right one, leaving that out saves a tenth of the time.
    context_ids: str = "%phl %phr"

    def mecab_arguments(self) -> list[str]:
        """Looked up where MeCab runs: a cluster's workers have folders of their own."""
        import unidic_lite

        return ["-r", str(Path(unidic_lite.DICDIR, "mecabrc")), "-d", unidic_lite.DICDIR]


def default_dictionary() -> Dictionary:
    import unidic_lite

    return Dictionary(
        "unidic-lite", unidic_lite.VERSION, "unidic", lemma_field=7, reading_field=17, context_ids="%phl"
    )
