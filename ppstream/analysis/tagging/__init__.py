"""Tags and lemmas from HanTa's models, decoded by two compiled kernels."""
