"""From files to shards: batches of documents, each tokenized in a process of its own."""
