"""Data and figures for the breast cancer notebook. Students get this file."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from svmkit import check, plots

NAMES = ("malignant", "benign")


def make_data(seed: int) -> dict[str, Any]:
    """The seed decides which quarter of each class is set aside."""
    from sklearn.datasets import load_breast_cancer

    cancer, random = load_breast_cancer(), np.random.RandomState(seed)
    X, y = cancer.data, cancer.target
    order = random.permutation(len(y))
    held_out = np.concatenate([order[y[order] == 0][:53], order[y[order] == 1][:90]])
    train, test = order[~np.isin(order, held_out)], random.permutation(held_out)
    train = random.permutation(train)
    return {
        "X": X,
        "y": y,
        "features": cancer.feature_names.tolist(),
        "X_train": X[train],
        "X_test": X[test],
        "y_train": y[train],
        "y_test": y[test],
    }


def show_spreads(data: SimpleNamespace) -> None:
    spreads = data.X_train.std(axis=0)
    order = spreads.argsort()[::-1]
    ax = plots.panels(x="feature", y="standard deviation", width=8.5, height=4.2)
    ax.plot(spreads[order], "o", color=plots.INK)
    ax.set_xticks(range(len(order)), np.take(data.features, order), rotation=60, ha="right", size=8)
    ax.set(yscale="log")
    ax.grid(color="0.9")


def show_grid(data: SimpleNamespace, search: Any) -> None:
    import pandas as pd

    results = pd.DataFrame(search.cv_results_["params"])
    results = results.rename(columns=lambda name: name.rpartition("__")[2])
    measure = search.refit if search.multimetric_ else "score"
    results["score"] = search.cv_results_[f"mean_test_{measure}"]
    table = results.pivot(index="C", columns="gamma", values="score")
    ax = plots.panels(x="gamma", y="C", width=6.4)
    plots.heat_map(ax, table, table.index, table.columns, "cross-validated accuracy")
    winner = results.loc[search.best_index_]
    ax.set_title(f"Your winner: C = {winner.C:g}, gamma = {winner.gamma:g}")


def show_scores(data: SimpleNamespace, scores: Any) -> None:
    scores = check.numbers("train_scores", scores, len(data.y_train))
    ax = plots.panels(x="score", y="true class", width=8, height=2.8)
    height = data.y_train + np.random.RandomState(0).uniform(-0.3, 0.3, len(scores))
    ax.axvspan(-1, 1, color="0.9", label="street")
    ax.axvline(0, color=plots.INK, label="boundary")
    plots.points(ax, np.column_stack([scores, height]), data.y_train, NAMES, size=22)
    ax.set_yticks([0, 1], NAMES)
    plots.legend(ax)
