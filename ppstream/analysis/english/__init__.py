"""The English profile: words, chunks, clauses and PP sites."""
