"""A pretrained transformer with a small adapter, for the PPs on which `combined` is unsure.

It needs the extra `encoder`. It is also the teacher whose labels `combined` is fitted on.
"""
