"""The characters that end a sentence, as they stand in a regular expression's brackets."""

STOPS = "。｡！？!?．‼⁉⁇⁈"
CLOSERS = r"」』）)］\]】〕〉》｝}｣”’〟〞﹂﹄"
