"""The only code that knows LMDB. docs/store-format.md describes what it writes."""
