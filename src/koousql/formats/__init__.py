"""A module per input format, each turning a `Source` into documents."""
