"""Reference results for the threshold notebook. Staff only."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.svm import SVC

from svmkit import check

HARD, SOFT = 1e6, 0.5


def fit(doses: Any, cured: Any, C: float = HARD) -> SimpleNamespace:
    svc = SVC(kernel="linear", C=C, tol=1e-8).fit(np.reshape(doses, (-1, 1)), cured)
    w, b = svc.coef_[0, 0], svc.intercept_[0]
    support = svc.support_vectors_[:, 0]
    return SimpleNamespace(w=w, b=b, threshold=-b / w, margin=1 / abs(w), support=support)


def repeated_slip(hard_svc: Any, svc_threshold: Any) -> Callable[[SimpleNamespace], float]:
    """The student's own way from w and b to a threshold, so that a wrong one is charged once."""
    ways = (lambda f: -f.b / f.w, lambda f: f.b / f.w, lambda f: -f.w / f.b, lambda f: -f.b)
    model, got = (
        check.earlier(check.model, hard_svc, "SVC"),
        check.earlier(check.number, svc_threshold),
    )
    if not model or "coef_" not in model.final.fitted:
        return ways[0]
    own = SimpleNamespace(w=model.final.coef_.flat[0], b=model.final.intercept_[0])
    return next((way for way in ways if check.close(got, way(own), within=0.006)), ways[0])


def trial(doses: list[float], cured: list[int]) -> SimpleNamespace:
    return SimpleNamespace(doses=np.array(doses), cured=np.array(cured), **vars(fit(doses, cured)))


def solve(data: SimpleNamespace) -> dict[str, Any]:
    hard = fit(data.doses, data.cured)
    return {
        "hard": hard,
        "soft": fit(data.doses, data.cured, SOFT),
        "new_labels": (data.new_doses > hard.threshold).astype(int),
        "outlier_hard": fit(data.all_doses, data.all_cured),
        "outlier_soft": fit(data.all_doses, data.all_cured, SOFT),
        "sorted_trials": [
            trial([1.0, 2.0, 3.5, 9.0, 10.0], [0, 0, 0, 1, 1]),
            trial([10.0, 22.0, 40.0, 43.0, 55.0, 61.0], [0, 0, 1, 1, 1, 1]),
        ],
        "awkward_trials": [
            trial([14.0, 0.5, 6.5, 5.0, 30.0, 4.0, 7.0], [1, 0, 1, 0, 1, 0, 1]),
            trial([8.0, 2.0, 2.0, 3.0, 3.0, 1.0], [1, 0, 0, 1, 1, 0]),
        ],
    }


def vet(data: SimpleNamespace, expected: SimpleNamespace) -> float:
    """What the text says of the figures. No two variants share the value that is returned."""
    hard, outlier_hard, outlier_soft = expected.hard, expected.outlier_hard, expected.outlier_soft
    hard_shift = hard.threshold - outlier_hard.threshold
    assert hard_shift > 0.2, "the outlier drags the hard threshold"
    assert outlier_soft.threshold > data.all_doses[-1] + 0.03, "the soft margin gives it up"
    assert outlier_soft.threshold < hard.support[1] - 0.03, "and no other patient"
    assert abs(outlier_soft.threshold - hard.threshold) < hard_shift / 2, "soft stays nearer"
    assert abs(outlier_soft.threshold - hard.threshold) > 0.03, "but 1.2 does not answer 1.7"
    return float(round(hard.threshold, 2))
