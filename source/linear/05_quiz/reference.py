"""The closing quiz has only choices, so it needs no reference results. Staff only."""

from types import SimpleNamespace
from typing import Any


def solve(data: SimpleNamespace) -> dict[str, Any]:
    return {}
