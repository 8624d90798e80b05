"""The only code that knows LMDB. docs/store-format.md describes what it writes.

Other packages get a `Snapshot` or a `Writer` from a `Directory`. Those take tuple keys, give named
rows and raise `StoreError`.
"""
