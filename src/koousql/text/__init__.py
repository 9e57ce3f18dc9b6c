"""Japanese text: its sentences, its lines and its words' features."""
