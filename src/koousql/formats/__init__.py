"""A module per input format, named as `--format` names it and listed in `registry.FORMATS`. Each has:

- `SUFFIXES`: the files of a folder that it takes;
- `read(source)`, which yields documents;
- `recognises(sample)`, if it has marks that prose would never hold.
"""
