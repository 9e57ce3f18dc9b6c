"""The most that an input may hold. docs/limits.md lists these."""

# Characters; also of a row, a JSON record, an Aozora work, or a file that is read whole.
LONGEST_LINE = 50_000_000
LARGEST_DOCUMENT = 200_000_000  # bytes of a PDF, or of a Word file's XML
MOST_PAGES = 10_000
LONGEST_GIVEN_SENTENCE = 20_000  # characters; positions are 16-bit
MOST_WORDS = 4_000  # in a sentence that brings its own; counting is quadratic in them
LONGEST_WORD = 4_000
DEEPEST_JSON = 100
MOST_OPEN_MENTIONS = 16
MOST_COLUMNS = 16_384
MOST_WORKSHEET_CELLS = 50_000_000
MOST_EXPANSION = 200
_UNCHECKED_BYTES = 32_000_000

EXPANDS_TOO_FAR = (
    f"expands to more than {MOST_EXPANSION} times its size, which no real text does.",
    "If you trust it, unpack it yourself and load the result.",
)
DOCUMENT_TOO_LARGE = (
    f"has more than {LARGEST_DOCUMENT // 1_000_000} MB or {MOST_PAGES:,} pages.",
    "Split it, or save its text as .txt.",
)


def expands_too_far(packed: int, unpacked: int) -> bool:
    return unpacked > max(_UNCHECKED_BYTES, MOST_EXPANSION * packed)
