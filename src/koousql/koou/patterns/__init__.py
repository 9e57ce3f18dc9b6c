"""Search by pattern. docs/patterns.md gives the language.

Each test of a word is tried once on the vocabulary, and word types that pass the same tests share a symbol. A
sentence is then a string and the pattern one regular expression, which RE2 runs in linear time. Only sentences
that hold the pattern's rarest word are turned into strings.
"""
