"""Reference results for the losses notebook. Staff only."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from svmkit import check


def hinge(margins: Any) -> Any:
    """scikit-learn gives a mean over both classes, so each margin goes in once for each."""
    return np.array([metrics.hinge_loss([-1, 1], [-m, m]) for m in margins])


def logistic(margins: Any) -> Any:
    return np.array([metrics.log_loss([0, 1], expit([-m, m])) for m in margins])


def street(w: Any, b: float, X: Any, y: Any, C: float) -> SimpleNamespace:
    """The objective's arguments, its two terms and its value."""
    scores = X @ w + b
    penalty, slack = w @ w / 2, len(y) * metrics.hinge_loss(y, scores)
    terms = {"penalty": penalty, "slack": slack, "cost": penalty + C * slack}
    return SimpleNamespace(args=(w, float(b), X, y, C), C=C, margins=y * scores, **terms)


def fitted(model: Any, X: Any, y: Any, C: float) -> SimpleNamespace:
    model.fit(X, y)
    return street(model.coef_[0], model.intercept_[0], X, y, C)


def svm(X: Any, y: Any, C: float) -> SimpleNamespace:
    return fitted(SVC(kernel="linear", C=C, tol=1e-8), X, y, C)


def trial(rows: int, features: int, C: float) -> SimpleNamespace:
    random = np.random.RandomState(rows)
    y = np.resize([-1, 1, 1], rows)
    return svm((random.randn(rows, features) + 2 + y[:, None] / features).round(2), y, C)


def terms(objective: Any, fits: Any) -> Any:
    """The student's objective on each fit, split into its value at C=0 and the rest."""
    function = check.function("objective", objective)
    free, full = np.transpose(
        [
            [check.number("objective(...)", function(*fit.args[:4], C)) for C in (1e-9, fit.C)]
            for fit in fits
        ]
    )
    check.that((full != free).any(), "The result does not depend on both `C` and the slack.")
    return free, full - free


def cost_of(name: str, value: Any, other: Any, fit: SimpleNamespace) -> float:
    """Read one model's cost. Nothing follows from an objective that gives both the same."""
    cost = check.number(name, value)
    if cost == check.earlier(check.number, other) and not check.close(cost, fit.cost, rel=0.005):
        check.fail("The two costs are equal, but the two models have different `w` and `b`.")
    return cost


def root(gap: Callable[[list[float]], Any]) -> float:
    return float(brentq(lambda margin: gap([margin])[0], -3, 3))


def solve(data: SimpleNamespace) -> dict[str, Any]:
    X, y, C = data.X, data.y, data.C
    scores = data.four_X @ data.four_w + data.four_b
    # A loss of 0 comes first, since `np.vectorize` takes its type from the first result.
    margins = np.array([4.0, 1.3, 1.0, 0.8, 0.1, -0.25, -1.5, -6.0])
    return {
        "four_scores": scores,
        "slacks": hinge(data.four_y * scores),
        "margins": margins,
        "hinge": hinge(margins),
        "logistic": logistic(margins),
        "crossing": root(lambda m: hinge(m) - logistic(m)),
        "log_loss_is_one": root(lambda m: logistic(m) - 1),
        "plane": trial(15, 2, C=3.0),
        "space": trial(24, 4, C=0.25),
        "svm": svm(X, y, C),
        "logistic_fit": fitted(LogisticRegression(C=C), X, y, C),
    }


def vet(data: SimpleNamespace, expected: SimpleNamespace) -> float:
    """What the text says of the figures. No two variants share the value that is returned."""
    best = expected.svm
    assert len(np.unique(data.four_X, axis=0)) == 4, "the four fruit stand apart"
    assert svm(data.X, data.y, 1000).margins.min() < 0, "no line separates the crate"
    assert expected.logistic_fit.cost > 1.02 * best.cost, "logistic regression costs more"
    default = fitted(SVC(kernel="linear"), data.X, data.y, data.C)
    assert default.cost > 1.01 * best.cost, "and so does the default C"
    assert best.cost < expected.logistic_fit.cost < 1.3 * best.cost, "but not much more"
    cheap, dear = (svm(data.X, data.y, C) for C in (0.05, 5))
    assert dear.penalty > cheap.penalty + 0.05, "the street narrows"
    assert 0.1 < dear.slack < cheap.slack - 0.1, "the slack falls, but not to zero"
    return round(best.cost * 20) / 20
