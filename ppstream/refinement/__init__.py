"""`store refine`: re-reads the sentence log into the tables of the classic methods."""
