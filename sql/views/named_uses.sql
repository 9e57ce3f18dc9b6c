-- Grain: one row per use of a stored macro's target
from uses(target, in_corpus := in_corpus)
