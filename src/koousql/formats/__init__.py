"""A module per input format, named as `--format` names it and listed in `registry.FORMATS`. Each has:

- `SUFFIXES`: the files of a folder that it takes, with `NAMES` for any that have no extension;
- `read(source)`, which yields documents;
- `recognises(sample)`, if it has marks that prose would never hold.
"""
