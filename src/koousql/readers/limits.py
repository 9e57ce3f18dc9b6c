"""The most that an input may hold. docs/limits.md lists these."""

LONGEST_LINE = 50_000_000  # characters; also of a cell, a JSON record or an Aozora work
LONGEST_GIVEN_SENTENCE = 20_000  # characters or words; positions are 16-bit
DEEPEST_NESTING = 100
MOST_COLUMNS = 16_384
MOST_WORKSHEET_CELLS = 50_000_000
MOST_EXPANSION = 200
_UNCHECKED_BYTES = 32_000_000

SENTENCE_TOO_LONG = (
    f"a sentence has more than {LONGEST_GIVEN_SENTENCE:,} characters or words.",
    "Check that the file marks where its sentences end.",
)
EXPANDS_TOO_FAR = (
    f"expands to more than {MOST_EXPANSION} times its size, which no real text does.",
    "If you trust it, unpack it yourself and load the result.",
)


def expands_too_far(packed: int, unpacked: int) -> bool:
    return unpacked > max(_UNCHECKED_BYTES, MOST_EXPANSION * packed)
