class Rows:
    """A `CountSource` over rows written by hand, as "table word word": counts."""

    def __init__(self, rows):
        self._rows = {tuple(key.split()): row for key, row in rows.items()}

    def get(self, table, key):
        return table.row(*self._rows.get((table.name, *" ".join(key).split()), ())[: table.width])

    def scan(self, table, prefix=()):
        for name, *key in sorted(self._rows):
            if name == table.name and tuple(key[: len(prefix)]) == prefix:
                yield tuple(key), self.get(table, key)
