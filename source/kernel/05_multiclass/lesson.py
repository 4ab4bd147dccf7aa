"""Data and figures for the multiclass notebook. Students get this file."""

from itertools import combinations
from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from svmkit import check, plots

CS, GAMMAS = [1, 10], [0.0001, 0.001, 0.01]


def make_data(seed: int) -> dict[str, Any]:
    """The seed picks the numbers for the pencil question. The digits are fixed."""
    random = np.random.RandomState(seed)
    X, y = load_digits(return_X_y=True)
    scores = random.randint(5, 180, 10) * random.choice([-1, 1], 10) / 100
    names = [f"{first} v {second}" for first, second in combinations(range(5), 2)]
    return {
        "X": X,
        "y": y,
        "folds": StratifiedKFold(5, shuffle=True, random_state=0),
        "duels": dict(zip(names, scores.tolist(), strict=True)),
        "letters": random.randint(20, 100),
    }


def show_digits(data: SimpleNamespace) -> None:
    ax = plots.panels(x="digit", y="example", width=7, height=2.6)
    rows = [[data.X[data.y == digit][at].reshape(8, 8) for digit in range(10)] for at in range(3)]
    sheet = np.block([[np.pad(picture, 1) for picture in row] for row in rows])
    image = ax.imshow(sheet, cmap="gray_r", extent=(-0.5, 9.5, 3.5, 0.5))
    ax.set(xticks=range(10), yticks=[1, 2, 3])
    ax.figure.colorbar(image, ax=ax, label="ink")


def show_three_duels(data: SimpleNamespace) -> None:
    y = np.repeat(range(3), 20)
    X = np.array([[0, 0], [4, 0.6], [1.6, 3.6]])[y] + np.random.RandomState(1).randn(60, 2) * 0.7
    axes = plots.panels(3, x="first feature", y="second feature", width=10, height=3.5)
    for ax, (first, second) in zip(axes, combinations(range(3), 2), strict=True):
        plots.points(ax, X, y, ["class 0", "class 1", "class 2"])
        ax.collections[3 - first - second].set_alpha(0.15)
        both = np.isin(y, [first, second])
        svc = SVC(kernel="linear").fit(X[both], y[both])
        ends = np.array(ax.get_ylim())
        across = -(svc.intercept_ + svc.coef_[0, 1] * ends) / svc.coef_[0, 0]
        ax.set(xlim=ax.get_xlim(), ylim=ends, title=f"{first} v {second}")
        ax.plot(across, ends, color=plots.INK, label="boundary")
    for name, (colour, marker) in enumerate(plots.CLASS_LOOKS):  # unfaded, for the legend
        axes[-1].scatter([], [], color=colour, marker=marker, label=f"class {name}")
    plots.legend(axes[0])


def all_duels(data: SimpleNamespace) -> Any:
    return SVC(decision_function_shape="ovo").fit(data.X, data.y)


def one_against_the_rest(data: SimpleNamespace) -> Any:
    return LinearSVC().fit(data.X, data.y)


def show_election(data: SimpleNamespace, ovo_predict: Any) -> None:
    svc = all_duels(data)
    scores = svc.decision_function(data.X)
    found = check.function("ovo_predict", ovo_predict)(scores, 10)
    same = check.numbers("ovo_predict(...)", found, len(scores)) == svc.predict(data.X)
    print(f"The scores have shape {scores.shape}.")
    print(f"Your count agrees with SVC.predict on {same.sum()} of {len(same)} images.")
    ax = plots.panels(x="digit", y="support vectors", width=7, height=3)
    ax.bar_label(ax.bar(range(10), svc.n_support_, color=plots.BLUE))
    ax.margins(y=0.12)
    ax.set(xticks=range(10), title=f"{len(svc.support_)} of the images are support vectors")


def accuracy(data: SimpleNamespace, model: Any) -> float:
    return float(cross_val_score(model, data.X, data.y, cv=data.folds).mean())


def scaled(model: Any) -> Any:
    return make_pipeline(StandardScaler(), model)


def show_scaling(data: SimpleNamespace) -> None:
    raw, standardised = accuracy(data, SVC()), accuracy(data, scaled(SVC()))
    print(f"Accuracy of a default SVC: {raw:.3f} on raw pixels, {standardised:.3f} standardised")
    ax = plots.panels(x="pixel column", y="pixel row", width=4.6, height=3.3)
    image = ax.imshow(data.X.std(axis=0).reshape(8, 8), cmap="viridis")
    ax.figure.colorbar(image, ax=ax, label="standard deviation of the ink")


def show_grid(data: SimpleNamespace, grid_accuracy: Any) -> None:
    found = check.function("grid_accuracy", grid_accuracy)(data.X, data.y, CS, GAMMAS, data.folds)
    table = check.proportions("grid_accuracy(...)", found, (len(CS), len(GAMMAS)))
    ax = plots.panels(x="gamma", y="C", width=6, height=2.6)
    plots.heat_map(ax, table, CS, GAMMAS, "mean accuracy")


def show_confusion(data: SimpleNamespace, out_of_fold_confusion: Any, model: Any) -> None:
    count = check.function("out_of_fold_confusion", out_of_fold_confusion)
    found = count(model, data.X, data.y, data.folds)
    counts = check.numbers("out_of_fold_confusion(...)", found, (10, 10))
    errors = counts * (1 - np.eye(10))
    ax = plots.panels(x="predicted digit", y="true digit", width=6.2, height=4.8)
    image = ax.imshow(errors, cmap="Oranges", vmax=1.5 * errors.max())
    for row, column in np.argwhere(counts):
        ax.text(column, row, f"{counts[row, column]:g}", ha="center", va="center", size=9)
    ax.set(xticks=range(10), yticks=range(10), title=f"{errors.sum():g} mistakes")
    ax.figure.colorbar(image, ax=ax, label="mistakes")


def rivals(svc_ovr: Any, linear_svc_ovo: Any, sgd_svm: Any) -> dict[str, Any]:
    return {
        "linear SVC, one-vs-one": scaled(SVC(kernel="linear")),
        "LinearSVC, one-vs-one (yours)": linear_svc_ovo,
        "linear SVC, one-vs-rest (yours)": svc_ovr,
        "LinearSVC, one-vs-rest": scaled(LinearSVC()),
        "SGDClassifier, one-vs-rest (yours)": sgd_svm,
    }


def show_rivals(data: SimpleNamespace, *models: Any) -> None:
    scores = {name: accuracy(data, model) for name, model in rivals(*models).items()}
    shape = one_against_the_rest(data).coef_.shape
    print(f"A plain LinearSVC has coef_ of shape {shape}: one hyperplane for each digit.")
    ax = plots.panels(x="mean accuracy over the five folds", y="model", width=8, height=2.8)
    ax.scatter(list(scores.values()), list(scores), s=60, color=plots.BLUE)
    for name, score in scores.items():
        ax.annotate(f"{score:.3f}", (score, name), (8, -3), textcoords="offset points")
    ax.margins(0.15)
    ax.invert_yaxis()
