"""Work on a whole store. Each job feeds a sentence log through the ingest pipeline again."""
