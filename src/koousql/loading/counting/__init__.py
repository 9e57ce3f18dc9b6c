"""From shards to counts: the vocabulary, the triggers' uses, and the pairs."""
