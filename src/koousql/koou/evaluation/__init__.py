"""The paper's evaluation (§4 to §6): a pool to judge, and the rankings scored against it.

`by` names rankings: measures, combinations such as yates+csm, `profile`, and `paper` for its seven.
`gold` is a file or several. `verdict` settles a pair on which judges differ: majority, all or any.
"""
