"""A fitted model over the counts, the sentence and word vectors.

Each word in reach of a PP is a choice. Its score is a sum of a few contributions, and its
probability is the softmax of the scores. The shipped network scores first (`network.py`), and the
weights that `train` has left in the store add to that (`weights.py`).
"""
