"""A fitted model over the counts, the sentence and word vectors.

An option's score is a sum of a few contributions, and its probability is the softmax of the scores.
PPs are weighed in batches of integers (`batch.py`): one kernel finds what the counts say
(`clues.pyx`), and one runs the shipped network (`layers.pyx`). The weights that `train` has left in
the store add to that (`weights.py`).
"""
