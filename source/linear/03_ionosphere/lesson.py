"""Data and figures for steps 1 to 4 of the Ionosphere lab. Students get this file."""

from types import SimpleNamespace
from typing import Any

import ionosphere
import numpy as np

from svmkit import check, plots

FIELDS = ("accuracy_mean", "accuracy_std", "auc_mean", "auc_std")


def make_data(seed: int) -> dict[str, Any]:
    return {"radar": ionosphere.frame(), **ionosphere.lab_data()}


def show_returns(data: SimpleNamespace) -> None:
    axes = plots.panels(2, x="pulse number", y="real part", height=3.2)
    for ax, label, name, (colour, marker) in zip(
        axes, (0, 1), ("bad", "good"), plots.CLASS_LOOKS, strict=False
    ):
        for row in data.X_train[data.y_train == label][:4]:
            ax.plot(range(1, 18), row[::2], color=colour, marker=marker, ms=4, lw=1, alpha=0.8)
        ax.set(title=f"four {name} returns", ylim=(-1.1, 1.1), xticks=range(1, 18, 4))


def show_constant(data: SimpleNamespace, constant_columns: Any) -> None:
    function = check.function("constant_columns", constant_columns)
    print("Your function finds:", function(data.radar.drop(columns="class")))


def show_split(data: SimpleNamespace, lock_away: Any) -> None:
    parts = check.function("lock_away", lock_away)(data.X, data.y)
    for name, rows, labels in (("training", *parts[::2]), ("test", *parts[1::2])):
        good = check.numbers("the labels", labels) == 1
        counts = f"{(~good).sum():3} bad, {good.sum():3} good, share of good {good.mean():.3f}"
        print(f"{name:9}{len(rows):3} rows: {counts}")


def _summaries(data: SimpleNamespace, cv_summary: Any, models: dict[str, Any]) -> Any:
    import pandas as pd
    from IPython.display import display

    function, rows = check.function("cv_summary", cv_summary), {}
    for name, model in models.items():
        result = function(model, data.X_train, data.y_train, data.folds)
        fields = check.table("cv_summary(...)", result, FIELDS)
        rows[name] = {field: check.proportion(field, value) for field, value in fields.items()}
    table = pd.DataFrame(rows).T
    display(table.round(3))
    return table


def show_baseline(data: SimpleNamespace, cv_summary: Any, baseline: Any) -> None:
    _summaries(data, cv_summary, {"baseline": baseline})


def show_rivals(data: SimpleNamespace, cv_summary: Any, *models: Any) -> None:
    names = ("baseline", "logistic regression", "k-NN", "linear SVM")
    table = _summaries(data, cv_summary, dict(zip(names, models, strict=True)))
    axes = plots.panels(2, x="", y="model", width=9, height=2.8)
    for ax, score, name in zip(axes, ("accuracy", "auc"), ("accuracy", "ROC AUC"), strict=True):
        means, spreads = table[f"{score}_mean"], table[f"{score}_std"]
        ax.errorbar(means, np.arange(4), xerr=spreads, fmt="o", color=plots.BLUE, capsize=4)
        ax.set(xlabel=f"{name}: mean ± std over folds", ylim=(3.5, -0.5))
        ax.set_yticks(range(4), names)
