"""The German profile: words, names, chunks, clauses and PP sites."""
