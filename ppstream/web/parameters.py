"""What several routes share."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from functools import partial, wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from fastapi import Query

from ppstream.api import MAX_QUERY_WORD
from ppstream.web import schemas
from ppstream.web.limits import MAX_RESULTS

P = ParamSpec("P")
T = TypeVar("T")


def text(description: str, *examples: str) -> Any:
    return Query(max_length=MAX_QUERY_WORD, description=description, examples=list(examples))


Word = Annotated[str, text("A noun, a verb or an adjective; it may be inflected.", "warten")]
Preposition = Annotated[str, text("It may be contracted.", "auf")]
Object = Annotated[str, text("The PP's noun.")]
Kind = Annotated[schemas.Kind | None, Query(description="Only this kind of word.")]
Limit = Annotated[int, Query(ge=1, le=MAX_RESULTS)]


class OnWorker:
    """Decorates a route, so that it runs in the one thread that reads the store."""

    def __init__(self, worker: Executor) -> None:
        self._worker = worker

    def __call__(self, route: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
        @wraps(route)
        async def run(*args: P.args, **kwargs: P.kwargs) -> T:
            call = partial(route, *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(self._worker, call)

        return run
