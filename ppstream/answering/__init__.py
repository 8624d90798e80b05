"""Puts questions to a method: as tuples of words, as texts, or as whole inputs."""
