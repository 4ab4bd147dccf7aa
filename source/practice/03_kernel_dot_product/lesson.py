"""Data and figures for the notebook on kernels as dot products. Students get this file."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from svmkit import check, plots

NAMES = ("not cured", "cured")


def make_data(seed: int) -> dict[str, Any]:
    """Doses in tenths of a mg: too low, about right and too high, with a gap between each."""
    random = np.random.RandomState(seed)
    steps = random.randint(2, 5, 16)
    steps[[5, 11]] = random.randint(7, 12, 2)
    order = random.permutation(16)
    return {
        "doses": np.cumsum(steps)[order] / 10,
        "cured": np.repeat([0, 1, 0], [5, 6, 5])[order],
        "mixtures": random.randint(5, 40, (4, 2)) / 10,
    }


def _patients(ax: Any, data: SimpleNamespace, heights: Any = 0) -> None:
    places = np.transpose(np.broadcast_arrays(data.doses, heights))
    plots.points(ax, places, data.cured, NAMES, size=60)


def _dose_range(data: SimpleNamespace) -> Any:
    return np.linspace(0, data.doses.max() + 0.3, 200)


def show_doses(data: SimpleNamespace) -> None:
    ax = plots.panels(x="dose (mg)", y="", width=8, height=2.0)
    _patients(ax, data)
    ax.set(yticks=[], ylim=(-1, 1))
    ax.spines["left"].set_visible(False)
    plots.legend(ax)


def _lifted_line(data: SimpleNamespace, line_svc: Any) -> tuple[Any, list[float]]:
    """The axes, and the line's weights with the dose first, however the columns were ordered."""
    svc = check.model("line_svc", line_svc, "SVC").final
    w = check.numbers("line_svc.coef_", svc.coef_, 2)
    dose_first = np.argsort(svc.support_vectors_.max(axis=0))
    w1, w2, b = *w[dose_first], check.number("line_svc.intercept_", svc.intercept_)
    ax = plots.panels(x="dose (mg)", y="dose squared (mg²)", width=7, height=4.4)
    grid = _dose_range(data)
    ax.plot(grid, np.square(grid), color="0.7", linewidth=1, label="every dose")
    _patients(ax, data, np.square(data.doses))
    plots.regions(ax, lambda rows: rows @ [w1, w2] + b)
    return ax, [w1, w2, b]


def show_line(data: SimpleNamespace, line_svc: Any) -> None:
    plots.legend(_lifted_line(data, line_svc)[0])


def show_window(data: SimpleNamespace, line_svc: Any, two_thresholds: Any) -> None:
    function = check.function("two_thresholds", two_thresholds)
    function(5.0, -1.0, -4.0)  # while it is blank, draw nothing
    ax, weights = _lifted_line(data, line_svc)
    low, high = np.sort(check.numbers("two_thresholds(...)", function(*weights), 2))
    ax.axvline(low, color=plots.RED, linestyle=":", label="your thresholds")
    ax.axvline(high, color=plots.RED, linestyle=":")
    ax.set_title(f"Your function expects a cure from {low:.2f} mg to {high:.2f} mg")
    plots.legend(ax)


def show_agreement(data: SimpleNamespace, poly_kernel: Any, feature_map: Any) -> None:
    kernel = check.function("poly_kernel", poly_kernel)
    features = check.function("feature_map", feature_map)

    def both_ways(r: float) -> tuple[float, float]:
        a, b = (check.numbers("feature_map(...)", features(dose, r)) for dose in (2.0, 3.0))
        return check.number("poly_kernel(...)", kernel(2.0, 3.0, r, 2)), a @ b

    rs = np.arange(0, 4.1, 0.25)
    by_kernel, by_map = np.transpose([both_ways(r) for r in rs])
    ax = plots.panels(x="r", y="value for a = 2 and b = 3", width=6.4)
    ax.plot(rs, by_kernel, color=plots.GREEN, label="your kernel")
    ax.plot(rs, by_map, "o", color=plots.INK, fillstyle="none", label="your map's dot product")
    ax.set_title("At r = 1/2: {:.2f} by the kernel, {:.2f} by the map".format(*both_ways(0.5)))
    plots.legend(ax)


def show_scores(data: SimpleNamespace, poly_svc: Any, mapped_svc: Any, feature_map: Any) -> None:
    poly, mapped = check.model("poly_svc", poly_svc), check.model("mapped_svc", mapped_svc)
    features, grid = check.function("feature_map", feature_map), _dose_range(data)
    rows = np.array([check.numbers("feature_map(...)", features(dose, 2.0)) for dose in grid])
    by_kernel = poly.decision_function(grid[:, None])
    by_map = mapped.decision_function(rows if len(mapped.chain) == 1 else grid[:, None])
    ax = plots.panels(x="dose (mg)", y="score", width=7, height=4.0)
    ax.axhline(0, color="0.7", linewidth=1)
    ax.plot(grid, by_kernel, color=plots.GREEN, label="poly_svc")
    ax.plot(grid[::6], by_map[::6], "o", color=plots.INK, fillstyle="none", label="mapped_svc")
    _patients(ax, data)
    ax.set_title(f"Largest difference between the scores: {abs(by_kernel - by_map).max():.3f}")
    plots.legend(ax)


def show_matrix(data: SimpleNamespace, kernel_matrix: Any) -> None:
    function = check.function("kernel_matrix", kernel_matrix)
    matrix = check.numbers("kernel_matrix(...)", function(data.mixtures, 0.5, 2), (4, 4))
    ax = plots.panels(x="doses of patient b (mg)", y="doses of patient a (mg)", width=6.4)
    patients = [f"({first}, {second})" for first, second in data.mixtures]
    plots.heat_map(ax, matrix, patients, patients, "K(a, b) for r = 1/2 and d = 2", ".1f")
