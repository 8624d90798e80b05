"""From text to PP sites. A pure function of the sentence: nothing here reads the counts."""
