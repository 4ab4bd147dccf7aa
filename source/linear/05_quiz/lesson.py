"""The figure for the closing quiz. Students get this file."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.svm import SVC

from svmkit import plots


def make_data(seed: int) -> dict[str, Any]:
    """The first four rows are the lettered points."""
    lettered = [[7.0, 5.5], [5.0, 3.0], [4.5, 2.0], [2.0, 4.2]]
    positive = [[5.0, 1.0], [5.2, 5.5], [6.5, 2.0], [6.0, 4.0], [7.5, 3.5]]
    negative = [[1.0, 2.0], [3.0, 1.0], [3.0, 5.5], [0.5, 5.0], [2.6, 3.0], [1.5, 0.8]]
    return {"X": np.array(lettered + positive + negative), "y": np.repeat([1, -1], [9, 6])}


def show_street(data: SimpleNamespace) -> None:
    svc = SVC(kernel="linear").fit(data.X, data.y)
    ax = plots.panels(x="$x_1$", y="$x_2$", width=6.4, height=4.4)
    ax.set(xlim=(0, 8), ylim=(0, 6.5), aspect="equal")
    plots.points(ax, data.X, data.y, ("class −1", "class +1"), size=55)
    for letter, at in zip("PQRS", data.X, strict=False):
        ax.annotate(letter, at, (7, 4), textcoords="offset points", size=12)
    plots.regions(ax, svc.decision_function, street=True)
    plots.legend(ax)
