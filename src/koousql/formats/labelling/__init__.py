"""What the formats of labelled text share."""
