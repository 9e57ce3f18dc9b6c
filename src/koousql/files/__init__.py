"""File plumbing: finding, unpacking and decoding files, and reading tables."""
