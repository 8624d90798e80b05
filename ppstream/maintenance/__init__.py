"""Work on a whole store, from its sentence log."""
