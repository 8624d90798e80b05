"""Corrects the PP heads in a parser's CoNLL-U, where the evidence is strong enough."""
