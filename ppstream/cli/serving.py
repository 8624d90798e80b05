"""ppstream serve"""


def serve() -> None:
    pass
