"""One module a method. Each turns a `Question` into a `Decision`."""
