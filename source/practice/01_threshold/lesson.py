"""Data and figures for the threshold notebook. Students get this file."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from svmkit import check, explorers, plots

NAMES = ("not cured", "cured")


def make_data(seed: int) -> dict[str, Any]:
    """Doses in tenths of a mg. The groups differ in size and spread, so that shortcuts miss."""
    random = np.random.RandomState(seed)  # the generator whose stream numpy never changes
    low = random.randint(30, 70)
    high = low + random.randint(9, 13)
    below = low - np.append(0, random.choice(np.arange(4, 28), 8, replace=False))
    above = high + np.append(0, random.choice(np.arange(8, 55), 5, replace=False))
    order = random.permutation(15)
    doses = np.append(below, above)[order] / 10
    cured = np.repeat([0, 1], [9, 6])[order]
    new = random.permutation([low - 12, low + 1, high - 1, high + 3, high + 25, low - 3]) / 10
    return {
        "doses": doses,
        "cured": cured,
        "new_doses": new,
        "all_doses": np.append(doses, (low + 1) / 10),
        "all_cured": np.append(cured, 1),
    }


def _dose_line(doses: Any, cured: Any, height: float = 2.0) -> Any:
    ax = plots.panels(x="dose (mg)", y="", width=8, height=height)
    plots.points(ax, np.column_stack([doses, np.zeros(len(doses))]), cured, NAMES, size=70)
    ax.set(yticks=[], ylim=(-1, 1))
    ax.spines["left"].set_visible(False)
    return ax


def show_doses(data: SimpleNamespace) -> None:
    plots.legend(_dose_line(data.doses, data.cured))


def show_street(data: SimpleNamespace, threshold: Any, margin: Any) -> None:
    threshold, margin = check.number("threshold", threshold), check.number("margin", margin)
    ax = _dose_line(data.doses, data.cured)
    ax.axvline(threshold, color=plots.INK, label="your threshold")
    ax.axvspan(threshold - margin, threshold + margin, color="0.87", label="your street")
    plots.legend(ax)


def show_outlier(data: SimpleNamespace, hard: Any = None, soft: Any = None) -> None:
    ax = _dose_line(data.all_doses, data.all_cured, height=2.3)
    arrow = {"arrowstyle": "->", "shrinkB": 6}
    at = data.all_doses[-1]
    ax.annotate("the new patient", (at, 0), (at + 0.5, 0.7), arrowprops=arrow)
    for name, value, dashes in (("hard", hard, "-"), ("soft", soft, "--")):
        if value is not None:
            threshold = check.number(f"{name}_threshold", value)
            ax.axvline(threshold, color=plots.INK, linestyle=dashes, label=f"{name} threshold")
    plots.legend(ax)


def explore_street(data: SimpleNamespace) -> None:
    """A second drug gives the street room to turn."""
    first = [1.0, 1.5, 2.5, 3.0, 2.0, 3.6, 6.0, 7.0, 5.6, 7.5, 6.5]
    second = [2.0, 4.0, 1.0, 3.0, 2.6, 1.8, 4.0, 3.0, 5.6, 5.0, 6.2]
    X, cured = np.column_stack([first, second]), np.repeat([0, 1], [6, 5])
    explorers.street(X, cured, 0, NAMES, ("first drug (mg)", "second drug (mg)"), C=100)
