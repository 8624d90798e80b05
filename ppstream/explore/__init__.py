"""Views of what the store has learned."""
