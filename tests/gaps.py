import pytest


def gap(*case, why):
    """A case that the product is known to get wrong. The test fails once it gets it right."""
    return pytest.param(*case, marks=pytest.mark.xfail(reason=why))
