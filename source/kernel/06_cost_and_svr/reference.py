"""Reference results for the notebook on cost and regression. Staff only."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale
from sklearn.svm import SVR

from svmkit import check

SETTINGS = {"C": 10, "gamma": 0.1, "epsilon": 0.3}
DAY = np.arange(1.0, 24)[:, None]


def slope(across: Any, up: Any) -> float:
    return float(LinearRegression().fit(across[:, None], up).coef_[0])


def timings(counts: list[int], times: list[float]) -> SimpleNamespace:
    """Made-up timings: no mark depends on a clock."""
    rows, seconds = np.array(counts), np.array(times)
    across, up = np.log(rows), np.log(seconds)
    return SimpleNamespace(
        args=(rows, seconds),
        right=slope(across, up),
        swapped=slope(up, across),
        ends=slope(across[[0, -1]], up[[0, -1]]),
    )


def loss_trial(epsilon: float) -> SimpleNamespace:
    y, predicted = np.array([3, -1, 0.5, 8, 2, -4, 6]), np.array([3.1, 1.5, 0.5, 4, 1.2, -3.6, 7])
    right = np.abs(y - np.clip(y, predicted - epsilon, predicted + epsilon))
    return SimpleNamespace(args=(y, predicted, epsilon), right=right, errors=np.abs(y - predicted))


def curve(data: SimpleNamespace, epsilon: Any) -> Any:
    """With the student's own epsilon, which is marked apart."""
    own = {"epsilon": abs(check.number("epsilon", epsilon))}
    return SVR(**SETTINGS | own).fit(data.hours, data.demand).predict(DAY)


def sweep(data: SimpleNamespace, scaled: bool = False, **changes: Any) -> list[Any]:
    hours = scale(data.hours) if scaled else data.hours
    settings = [SETTINGS | changes | {"epsilon": epsilon} for epsilon in data.epsilons]
    return [SVR(**each).fit(hours, data.demand) for each in settings]


def counts(fits: list[Any]) -> list[int]:
    return [len(svr.support_) for svr in fits]


def own_counts(data: SimpleNamespace, demand_svr: Any) -> list[list[int]]:
    """The sweep with the student's own settings, if those were wrong and are quick to fit."""
    model = check.earlier(check.model, demand_svr, "SVR")
    if not model:
        return []
    own = {name: model.final.params.get(name) for name in ("kernel", "C", "gamma")}
    scaled = model.find("StandardScaler") is not None
    if own == {"kernel": "rbf", "C": SETTINGS["C"], "gamma": SETTINGS["gamma"]} and not scaled:
        return []
    C, gamma = (check.earlier(check.number, own[name]) or 0 for name in ("C", "gamma"))
    usable = 0 < C <= 100 and (gamma > 0 or str(own["gamma"]) in ("scale", "auto"))
    usable = usable and str(own["kernel"]) in ("rbf", "linear")
    return [counts(sweep(data, scaled, **own))] if usable else []


def solve(data: SimpleNamespace) -> dict[str, Any]:
    rows, seconds, exponent, full_rows = data.pilot.values()
    growth, fits = full_rows / rows, sweep(data)
    return {
        "exact_laws": [
            timings([100, 300, 2000], [0.02, 0.18, 8]),
            timings([10, 100, 1000, 10_000], [0.004, 0.04, 0.4, 4]),
        ],
        "noisy": timings([200, 500, 1000, 3000, 9000], [0.03, 0.02, 0.11, 1.4, 13]),
        "growth": growth,
        "hours": seconds * growth**exponent / 3600,
        "gigabytes": full_rows**2 * np.dtype(float).itemsize / 1e9,
        "losses": [loss_trial(0.6), loss_trial(1.5)],
        "counts": counts(fits),
        "outside": [np.isclose(abs(svr.dual_coef_), svr.C).sum() for svr in fits],
    }


def vet(data: SimpleNamespace, expected: SimpleNamespace) -> int:
    """What the text says of the figures. No two variants share the value that is returned."""
    svr = SVR(**SETTINGS).fit(data.hours, data.demand)
    assert 0.2 < len(svr.support_) / len(data.demand) < 0.5, "most readings have no say"
    assert expected.counts[0] > 0.75 * len(data.demand), "a thin tube holds few readings"
    assert (np.diff(expected.counts) < -2).all(), "a wider tube has fewer support vectors"
    peaks = [fit.predict(DAY).max() for fit in sweep(data)]
    assert peaks[-1] < peaks[1] - 0.15, "the widest tube flattens the evening peak"
    in_kw = SVR(**SETTINGS).fit(data.hours, 1000 * data.demand)
    assert len(in_kw.support_) > 0.95 * len(data.demand), "in kW, nearly all are support vectors"
    assert np.ptp(in_kw.predict(DAY)) < 200 * np.ptp(svr.predict(DAY)), "and the curve is too flat"
    assert 1 < expected.hours < 100, "the forecast is of hours"
    return round(np.log(expected.hours) / 0.04)
