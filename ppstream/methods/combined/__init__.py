"""A fitted model over the store's evidence and the sentence.

The verb and each noun in reach are options. Each option has a few clues, each clue has features,
and an option's probability is the softmax of its weighted features.
"""
