"""The defaults that the Python API, the command line, the report and the stored macro share."""

WINDOW = 1
THRESHOLD = 0.005  # the paper's
SAMPLE = 30
MIN_MENTIONS = 1
SEED = 1
RESAMPLES = 1_000
TEST_RESAMPLES = 5_000  # a p near 0.05 needs more than an interval does
TOP = 20
TOP_CLUES = 5
