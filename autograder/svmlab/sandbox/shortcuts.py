"""Spare scikit-learn questions that it asks thousands of times, and always answers alike.

They are about a fifth of the time of a search on a small data set. No result changes.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

# By module: a function that reads the signature of one of the library's own.
READS_A_SIGNATURE = {
    "sklearn.utils._param_validation": "signature",
    "sklearn.externals.array_api_compat.common._aliases": "_unique_kwargs",
}


@cache
def install() -> None:
    """Patch this process, once. A version of a library that lacks the function is left alone."""
    if narwhals := sys.modules.get("narwhals.stable.v2.dependencies"):
        for name in {"is_into_dataframe", "is_into_series"} & vars(narwhals).keys():
            setattr(narwhals, name, _false_for_arrays(getattr(narwhals, name)))
    for module, name in READS_A_SIGNATURE.items():
        if function := getattr(sys.modules.get(module), name, None):
            setattr(sys.modules[module], name, cache(function))
    if isinstance(method := vars(BaseEstimator).get("_get_param_names"), classmethod):
        BaseEstimator._get_param_names = classmethod(_remembered(method.__func__))


def _false_for_arrays(is_table: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: type(value) is not np.ndarray and is_table(value)


def _remembered(find_names: Callable[[Any], list[str]]) -> Callable[[Any], list[str]]:
    """Read the parameters of each constructor once. A notebook may give a class another one."""
    known: dict[Any, list[str]] = {}

    def names(cls: Any) -> list[str]:
        if cls.__init__ not in known:
            known[cls.__init__] = find_names(cls)
        return list(known[cls.__init__])

    return names
