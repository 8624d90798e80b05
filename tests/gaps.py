import pytest


def gap(*case, why):
    """A case that the product is known to get wrong. It fails if it is right, or if it crashes."""
    return pytest.param(*case, marks=pytest.mark.xfail(reason=why, raises=AssertionError))
