"""The Python API: `Store`, put together from one part for each group of commands."""
