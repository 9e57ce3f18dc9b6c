"""The defaults that the Python API, the command line, the report and the stored macro share."""

WINDOW = 1
THRESHOLD = 0.005  # the paper's
SAMPLE = 30
MIN_MENTIONS = 1
TOP = 20
TOP_CLUES = 5
