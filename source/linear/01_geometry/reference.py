"""Reference results for the geometry notebook. Staff only."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.svm import SVC

from svmkit import check

HARD = 1e6
LETTERS = np.array(list("PQRSTU"))


def fit(X: Any, y: Any, C: float = HARD) -> SimpleNamespace:
    svc = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    w, scores = svc.coef_[0], svc.decision_function(X)
    norm = np.linalg.norm(w)
    return SimpleNamespace(
        **{"X": X, "y": y, "w": w, "b": svc.intercept_[0], "norm": norm, "width": 2 / norm},
        **{"scores": scores, "margins": y * scores, "distances": abs(scores) / norm},
        **{"support": svc.support_, "dual": svc.dual_coef_, "vectors": svc.support_vectors_},
    )


def clouds(features: int, apart: float, seed: int) -> tuple[Any, Any]:
    random = np.random.RandomState(seed)
    y = random.permutation(np.repeat([-1, 1], [8, 6]))
    centre = np.resize([1.0, -0.6], features)
    return (0.2 * (random.randn(14, features) + apart * np.outer(y, centre)) + 1).round(2), y


def felling(features: int, seed: int) -> SimpleNamespace:
    """Separable trees, close enough for C=1 to be soft, and the fit without each in turn."""
    whole = fit(*clouds(features, 2.0, seed))
    without = [fit(np.delete(whole.X, row, 0), np.delete(whole.y, row)) for row in range(14)]
    spare = int(whole.margins.argmax())
    return SimpleNamespace(whole=whole, without=without, rows=[*map(int, whole.support), spare])


def through(data: SimpleNamespace, support_trees: Any) -> list[Any]:
    """[w1, w2, b] with the student's own three trees on the edges, if they fix a street."""
    rows = np.isin(LETTERS, list(check.earlier(check.choices, support_trees, "PQRSTU") or []))
    equations = np.column_stack([data.X, np.ones(6)])[rows]
    if rows.sum() != 3 or len(set(data.y[rows])) < 2 or abs(np.linalg.det(equations)) < 0.5:
        return []
    return [np.linalg.solve(equations, data.y[rows])]


def centred(data: SimpleNamespace, w: Any) -> list[float]:
    """The b that puts the student's own w midway between the kinds, if it separates them."""
    w = check.earlier(check.numbers, w, 2)
    if w is None:
        return []
    lower, upper = sorted((data.X[data.y == label] @ w for label in (-1, 1)), key=np.mean)
    return [-(lower.max() + upper.min()) / 2] if lower.max() < upper.min() - 0.1 else []


def repeated_slip(w: Any, width: Any, norm: float) -> list[float]:
    """The width for this norm by the student's own wrong formula, so that it is charged once."""
    w, width = check.earlier(check.numbers, w, 2), check.earlier(check.number, width)
    if w is None or not w.any():
        return []
    ways = (lambda n: 2 / n, lambda n: 1 / n, lambda n: 2 / n**2)
    return [way(norm) for way in ways if check.close(width, way(np.linalg.norm(w)), 0.006)][:1]


def solve(data: SimpleNamespace) -> dict[str, Any]:
    X, y = data.X, data.y
    own = fit(X, y)
    gaps = np.linalg.norm(X[:, None] - X, axis=2) + 99 * (y[:, None] == y)
    moved = data.example_X.copy()
    moved[3] = data.new_D
    return {
        "own": own,
        "support_trees": set(LETTERS[own.support].tolist()),
        "closest_pair": gaps.min(),
        "between_means": X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0),
        "example": fit(data.example_X, data.example_y),
        "moved": fit(moved, data.example_y),
        "moved_closest_pair": np.linalg.norm(moved[:3] - data.new_D, axis=1).min(),
        "plane": fit(*clouds(2, 0.7, 1), C=30),
        "space": fit(*clouds(5, 0.3, 2), C=3),
        "felling_plane": felling(2, 3),
        "felling_space": felling(3, 4),
    }


def printed(data: SimpleNamespace, example: SimpleNamespace) -> tuple[Any, Any]:
    """What the page shows: the worked example's streets as [w1, w2, b], and every number's size."""
    felled = [fit(np.delete(example.X, row, 0), np.delete(example.y, row)) for row in (3, 4)]
    streets = np.array([[*street.w, street.b] for street in (example, *felled)])
    measures = example.margins, example.distances, [example.width], example.dual[0]
    return streets, abs(np.concatenate([*streets, *measures, example.X.ravel(), data.new_D]))


def vet(data: SimpleNamespace, expected: SimpleNamespace) -> list[float]:
    """What the text says of the data. No two variants share the value that is returned."""
    own, moved = expected.own, expected.moved
    assert len(own.support) == 3, "three support vectors"
    assert np.sort(own.margins)[3] > 1.5, "the others are clearly off the street"
    assert own.width > 1.3, "the street can be seen on the map"
    assert expected.closest_pair > 1.04 * own.width, "the closest pair is no shortcut"
    assert abs(own.b) > 0.3, "the sign of b shows"
    assert list(moved.support) == [1, 2, 3], "B, C and D still hold the street"
    assert moved.width < 0.95 * expected.example.width, "D has moved onto the old street"
    streets, page = printed(data, expected.example)
    # Each gap is wider than its test's tolerance, so that a copied number earns nothing.
    assert abs(streets[:, :2] - own.w).max(axis=1).min() > 0.01, "w is not on the page"
    assert abs(streets[:, 2] - own.b).min() > 0.05, "b is not on the page"
    assert abs(page - own.width).min() > 0.035, "the width is not on the page"
    page = np.append(page, abs(np.array([*own.w, own.b, own.width])))
    assert abs(page - moved.width).min() > 0.02, "the new width is not on the page"
    return [round(float(weight), 2) for weight in own.w]
