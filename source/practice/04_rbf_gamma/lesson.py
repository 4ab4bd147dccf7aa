"""Data and figures for the RBF notebook. Students get this file."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from svmkit import check, explorers, plots

NAMES = ("not cured", "cured")
AXES = ("first drug (mg above usual)", "second drug (mg above usual)")


def _moons(random: np.random.RandomState, not_cured: int, cured: int) -> tuple[Any, Any]:
    y = random.permutation(np.repeat([0, 1], [not_cured, cured]))
    angle = random.uniform(0, np.pi, len(y))
    arc = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    X = np.where(y[:, None] == 0, arc, -arc) + random.normal(0, 0.27, arc.shape)
    return X.round(2), y


def make_data(seed: int) -> dict[str, Any]:
    """The classes differ in size, so that a patient far from all others is not a toss-up."""
    random = np.random.RandomState(seed)
    (X_train, y_train), (X_test, y_test) = _moons(random, 80, 70), _moons(random, 80, 70)
    return {
        "X_train": X_train,
        "y_train": y_train,
        "X_test": X_test,
        "y_test": y_test,
        "gammas": [0.01, 0.1, 0.3, 1, 3, 10, 30, 100, 1000],
    }


def show_patients(data: SimpleNamespace) -> None:
    ax = plots.panels(x=AXES[0], y=AXES[1], height=4)
    plots.points(ax, data.X_train, data.y_train, NAMES)
    plots.legend(ax)


def show_fading(data: SimpleNamespace) -> None:
    from sklearn.metrics.pairwise import rbf_kernel

    ax = plots.panels(x="distance between two patients (mg)", y="kernel", height=3.2)
    distances = np.linspace(0, 3, 200)[:, None]
    for gamma, dashes in ((0.1, "--"), (1, "-"), (10, ":")):
        similarity = rbf_kernel(distances, [[0]], gamma=gamma)
        ax.plot(distances, similarity, dashes, color=plots.INK, label=f"gamma = {gamma}")
    plots.legend(ax)


def _boundaries(data: SimpleNamespace, settings: dict[str, dict[str, Any]]) -> None:
    from sklearn.svm import SVC

    axes = plots.panels(len(settings), x=AXES[0], y=AXES[1], width=9.5, height=3.8)
    for ax, (title, params) in zip(axes, settings.items(), strict=True):
        plots.points(ax, data.X_train, data.y_train, NAMES, size=16)
        plots.regions(ax, SVC(**params).fit(data.X_train, data.y_train).decision_function)
        ax.set_title(title)
    plots.legend(axes[0])


def show_kernels(data: SimpleNamespace) -> None:
    cubic = {"kernel": "poly", "coef0": 1}
    _boundaries(data, {"linear": {"kernel": "linear"}, "polynomial": cubic, "RBF": {}})


def show_ends(data: SimpleNamespace) -> None:
    ends = data.gammas[0], data.gammas[-1]
    _boundaries(data, {f"gamma = {gamma}": {"gamma": gamma} for gamma in ends})


def explore_rbf(data: SimpleNamespace) -> None:
    explorers.rbf(data.X_train, data.y_train, NAMES, AXES)


def show_sweep(data: SimpleNamespace, train_accuracy: Any, cv_accuracy: Any) -> None:
    train = check.proportions("train_accuracy", train_accuracy, keys=data.gammas)
    cv = check.proportions("cv_accuracy", cv_accuracy, keys=data.gammas)
    ax = plots.panels(x="gamma", y="accuracy", width=6.4)
    ax.semilogx(data.gammas, train, "s--", color=plots.PURPLE, label="training")
    ax.semilogx(data.gammas, cv, "o-", color=plots.GREEN, label="cross-validated")
    plots.legend(ax)


def show_vote(data: SimpleNamespace, vote: Any, svc: Any, patient: Any) -> None:
    """Each support vector's share is the student's function, given that vector alone."""
    function, vectors, weights = check.function("vote", vote), svc.support_vectors_, svc.dual_coef_

    def score(rows: Any, intercept: float) -> float:
        result = function(patient, vectors[rows], weights[0, rows], intercept, svc.gamma)
        return check.number("vote(...)", result)

    shares = np.abs([score([row], 0.0) for row in range(len(vectors))])
    total = score(slice(None), svc.intercept_[0])
    ax = plots.panels(x=AXES[0], y=AXES[1], width=6.8, height=4.6)
    plots.points(ax, vectors, data.y_train[svc.support_], NAMES)
    sizes = 700 * shares / (shares.max() or 1)
    ax.scatter(*vectors.T, s=sizes, color="0.5", alpha=0.3, linewidths=0)
    ax.scatter([], [], s=150, color="0.5", alpha=0.3, linewidths=0, label="size of its vote")
    ax.scatter(*patient, s=200, marker="*", color=plots.RED, zorder=5, label="new patient")
    theirs = svc.decision_function([patient])[0]
    ax.set_title(f"your vote: {total:.4f}     decision_function: {theirs:.4f}")
    plots.legend(ax)
