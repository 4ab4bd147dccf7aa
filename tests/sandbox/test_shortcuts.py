"""The shortcuts in scikit-learn and SciPy change no result."""

import subprocess
import sys

SCRIPT = """
import sys
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC
from svmlab.sandbox import shortcuts

if sys.argv[1] == "with":
    shortcuts.install()

X, y = load_iris(return_X_y=True)
for rows in (X, X.tolist(), pd.DataFrame(X, columns=list("abcd"))):
    search = GridSearchCV(SVC(), {"C": [0.1, 1]}, cv=2).fit(rows, pd.Series(y))
    print(search.cv_results_["mean_test_score"], getattr(search, "feature_names_in_", None))

class Mine(BaseEstimator):
    def __init__(self, a=1):
        self.a = a

print(clone(Mine(2)).get_params())
Mine._get_param_names().clear()
print(Mine().get_params())
Mine.__init__ = lambda self, b=3: setattr(self, "b", b)
print(Mine().get_params())
"""
COUNT_CALLS = """
import cProfile
import numpy as np
from sklearn.svm import SVC
from svmlab.sandbox import shortcuts

def calls():
    with cProfile.Profile() as profile:
        SVC().fit(np.eye(2), np.arange(2))
    ran = {getattr(entry.code, "co_name", "") for entry in profile.getstats()}
    print(sorted(ran & {"is_into_dataframe", "is_into_series", "_get_param_names", "signature"}))

calls()
shortcuts.install()
SVC().fit(np.eye(2), np.arange(2))
calls()
"""


def test_they_take_hold_in_the_pinned_libraries():
    said = subprocess.check_output([sys.executable, "-c", COUNT_CALLS], text=True)
    assert said == "['_get_param_names', 'is_into_dataframe', 'is_into_series', 'signature']\n[]\n"


def test_arrays_tables_and_a_class_that_changes():
    stock, patched = (
        subprocess.check_output([sys.executable, "-c", SCRIPT, how], text=True)
        for how in ("without", "with")
    )
    assert patched == stock
    assert "['a' 'b' 'c' 'd']" in stock
    assert stock.endswith("{'a': 1}\n{'b': 3}\n")


def test_scipy_parses_no_docstring_while_it_is_preloaded():
    script = (
        "from svmlab.sandbox.preload import preload; preload(); from scipy import signal, stats\n"
        "print([('Parameters' in f.__doc__) for f in (stats.rankdata, signal.convolve)])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[False, True]\n"
