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

    def mecab_arguments(self) -> list[str]:
        """Looked up where MeCab runs: a cluster's workers have folders of their own."""
        import unidic_lite

        return ["-r", str(Path(unidic_lite.DICDIR, "mecabrc")), "-d", unidic_lite.DICDIR]


def default_dictionary() -> Dictionary:
    import unidic_lite

    return Dictionary("unidic-lite", unidic_lite.VERSION, "unidic", lemma_field=7, reading_field=17)
