"""The kernels notebook and Ionosphere steps 5 to 9 reproduce the lesson's published results."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

from lessons.published import assert_published, lesson_module, solved

KERNELS, TUNING, VERDICT = (
    "kernel/01_kernels",
    "kernel/02_ionosphere_tuning",
    "kernel/03_ionosphere_verdict",
)


def training(notebook):
    return notebook.X_train, notebook.y_train, notebook.folds


def summary(scores):
    return [scores.mean(), scores.std()]


def test_the_lifted_line():
    x = np.array([-3, -2.6, -2.1, -1.2, -0.7, -0.2, 0.3, 0.9, 1.3, 2, 2.4, 2.9])
    y = np.where(abs(x) > 1.6, 1, -1)
    lift = solved(KERNELS).lesson.reference.lift(x, y)
    assert_published("lift-best-threshold", lesson_module(KERNELS).best_cut(x, y))
    assert_published("lift-accuracy", lift.accuracy)
    assert_published("lift-roots", lift.crossings)


def test_monomial_counts():
    ours = solved(KERNELS)
    for count in (ours.monomial_count, ours.lesson.reference.monomials):
        assert_published("monomial-counts", [count(2, 2), count(34, 3), count(784, 3)])


def test_kernel_values():
    ours, a, b = solved(KERNELS), np.array([1, 2]), np.array([3, 1])
    reference, gammas = ours.lesson.reference, (0.1, 0.5, 2)
    lifted = ours.quadratic_map(a) @ ours.quadratic_map(b)
    assert_published("poly-kernel-identity", [lifted, (a @ b) ** 2, reference.poly(a, b, 2, 1, 0)])
    assert_published("rbf-distance-1", [reference.rbf([0], [1], gamma) for gamma in gammas])
    assert_published("rbf-distance-3", [reference.rbf([0], [3], gamma) for gamma in gammas])


@pytest.mark.parametrize(
    ("figure", "rows"),
    [
        ("kernels-circles", datasets.make_circles(200, factor=0.4, noise=0.12, random_state=0)),
        ("kernels-moons", datasets.make_moons(200, noise=0.25, random_state=0)),
    ],
)
def test_three_kernels(figure, rows):
    ours = solved(KERNELS)
    scores = [ours.cv_accuracy(svc, *rows, ours.folds) for svc in ours.kernels.values()]
    assert_published(figure, scores)
    assert_published(figure, ours.lesson.reference.compared(*rows, ours.folds).scores)


def test_the_ridge():
    ours, lesson = solved(KERNELS), lesson_module(KERNELS)
    grid = np.array(lesson.ridge(ours.cv_accuracy, ours.folds))
    assert_published("moons-grid", grid)
    C, gamma = (lesson.POWERS[at] for at in np.unravel_index(grid.argmax(), grid.shape))
    assert_published("moons-grid-best-params", [C, gamma])
    winner = make_pipeline(StandardScaler(), SVC(C=C, gamma=gamma))
    scores = cross_val_score(winner, *lesson.noisy_moons(), cv=ours.folds)
    assert_published("moons-grid-best-score", [grid.max(), scores.std()])


@pytest.mark.parametrize(
    ("load", "narrowest", "widest", "accuracies"),
    [
        (datasets.load_wine, "wine-std-min", "wine-std-max", "wine-raw-vs-scaled"),
        (datasets.load_breast_cancer, "cancer-std-min", "cancer-std-max", "cancer-raw-vs-scaled"),
    ],
)
def test_units(load, narrowest, widest, accuracies):
    ours = solved(KERNELS)
    spreads, *scores = lesson_module(KERNELS).units(
        ours.cv_accuracy, load(return_X_y=True), ours.folds
    )
    assert_published(narrowest, spreads.min())
    assert_published(widest, spreads.max())
    assert_published(accuracies, scores)


def test_the_default_rbf_model():
    ours = solved(TUNING)
    scores = ours.fold_scores("rbf", *training(ours))
    assert_published(
        "iono-cv-rbf-default", summary(scores["accuracy"]) + summary(scores["roc_auc"])
    )
    standardised = StandardScaler().fit_transform(ours.X_train)
    assert_published("iono-gamma-scale", solved(KERNELS).gamma_scale(standardised))


def test_the_joint_grid():
    ours = solved(TUNING)
    search = ours.tune_rbf(*training(ours), ours.Cs, ours.gammas)
    means, stds, train = (
        search.cv_results_[column].reshape(5, 5)
        for column in ("mean_test_score", "std_test_score", "mean_train_score")
    )
    winner = search.best_estimator_[-1]
    assert_published("iono-grid", means)
    assert_published("iono-grid-best-params", [winner.C, winner.gamma])
    assert_published("iono-grid-best-score", [search.best_score_, stds.flat[search.best_index_]])
    assert_published("iono-grid-within-one-std", ours.near_best(means, stds).sum())
    assert_published("iono-grid-train-scores", train[1, 3:])
    assert np.isclose(means, means.max()).sum() == 3, "the text speaks of three tied cells"


def test_the_figures_read_a_named_metric():
    ours, lesson = solved(TUNING), lesson_module(TUNING)

    def named(X, y, folds, Cs, gammas):
        grid, scoring = {"svc__C": Cs, "svc__gamma": gammas}, {"auc": "roc_auc", "acc": "accuracy"}
        model = make_pipeline(StandardScaler(), SVC())
        return GridSearchCV(
            model, grid, cv=folds, scoring=scoring, refit="acc", return_train_score=True
        ).fit(X, y)

    given = (*ours.lesson.data.sample, [1, 10], [0.1, 30])
    searches = named(*given), ours.tune_rbf(*given)
    for column in ("mean_test_score", "std_test_score", "mean_train_score"):
        grids = (lesson.cv_checks.grid_of(search, column, *given[3:]) for search in searches)
        np.testing.assert_allclose(*grids)


def test_the_bounded_rows_at_a_large_gamma():
    ours = solved(TUNING)
    model = clone(ours.models[1]).fit(ours.X_train, ours.y_train)
    rows = model[-1].support_[abs(model[-1].dual_coef_[0]) == 1]
    bad = rows[ours.y_train[rows] == 0]
    assert (len(rows), len(bad)) == (87, 86)
    assert np.median(-model.decision_function(ours.X_train[bad])) > 0.95, "just short of the edge"


def test_gamma_from_inside():
    ours = solved(TUNING)
    models = [clone(model) for model in ours.models.values()]
    found = [ours.look_inside(model, *training(ours)) for model in models]
    count, train, cv = (
        np.array([row[key] for row in found]) for key in ("n_support", "train", "cv")
    )
    assert_published("iono-gamma-n-sv", count)
    assert_published("iono-gamma-train", train)
    assert_published("iono-gamma-cv", cv)
    assert_published("iono-gamma-gap", train - cv)
    assert_published("iono-gamma-at-c", [ours.census(model[-1])["bounded"] for model in models])


def test_the_winner():
    ours = solved(TUNING)
    winner = clone(ours.models[0.1])
    found, svc = ours.look_inside(winner, *training(ours)), winner[-1]
    census = ours.census(svc)
    assert_published("iono-winner-n-sv", [*svc.n_support_, found["n_support"]])
    assert_published("iono-winner-free-bound", [census["free"], census["bounded"]])
    assert_published("iono-winner-train", found["train"])
    assert_published("iono-winner-train-errors", (1 - found["train"]) * len(ours.y_train))


def test_scaling_normalised_data():
    ours = solved(TUNING)
    spreads, *scores = lesson_module(TUNING).spreads(
        ours.lesson.data, ours.look_inside, ours.models[0.1]
    )
    assert_published("iono-train-range", [ours.X_train.min(), ours.X_train.max()])
    assert_published("iono-train-std-range", [spreads.min(), spreads.max()])
    assert_published("iono-raw-vs-scaled", scores)
    raw = cross_val_score(SVC(gamma=0.4), ours.X_train, ours.y_train, cv=ours.folds).mean()
    assert round(raw, 3) == 0.954, "the text says that a larger gamma does as well without a scaler"


def test_tuned_rivals():
    ours, settings = solved(VERDICT), lesson_module(VERDICT).RIVAL_SETTINGS.items()
    logreg, knn = (
        ours.tune_setting(model, name, values, *training(ours))
        for model, (name, values) in zip((ours.logreg, ours.knn), settings, strict=True)
    )
    assert_published("iono-logreg-best-c", logreg["best"])
    assert (knn["best"], round(knn["scores"].max(), 3)) == (2, 0.886)
    _, (_, ks) = settings
    odd = {k: score for k, score in zip(ks, knn["scores"], strict=True) if k % 2}
    assert_published("iono-knn-best-k", max(odd, key=odd.get))  # the lesson tries only odd k


def test_fold_by_fold():
    ours = solved(VERDICT)
    (X, y, folds), (logreg, best_knn) = training(ours), ours.rivals.values()
    gaps = ours.fold_gaps(ours.svm, best_knn, X, y, folds)
    assert gaps.min() > 0 and round(gaps.std(), 3) == 0.020, "as the text says"
    knn = clone(best_knn).set_params(kneighborsclassifier__n_neighbors=1)
    for figure, scores in {
        "iono-folds-svc": cross_val_score(ours.svm, X, y, cv=folds),
        "iono-folds-logreg": cross_val_score(logreg, X, y, cv=folds),
        "iono-folds-knn": cross_val_score(knn, X, y, cv=folds),
        "iono-folds-svc-minus-logreg": ours.fold_gaps(ours.svm, logreg, X, y, folds),
        "iono-folds-svc-minus-knn": ours.fold_gaps(ours.svm, knn, X, y, folds),
    }.items():
        assert_published(figure, [*scores, *summary(scores)])


def test_the_single_test():
    ours = solved(VERDICT)
    data = ours.lesson.data
    report = ours.final_report(
        clone(ours.svm), data.X_train, data.y_train, data.X_test, data.y_test
    )
    confusion = report["confusion"]
    assert_published("iono-test-confusion", confusion[::-1, ::-1])  # published with class 1 first
    assert_published("iono-test-classes", confusion.sum(axis=1))
    assert_published("iono-test-accuracy", report["accuracy"])
    assert_published("iono-test-auc", report["roc_auc"])
    assert_published("iono-test-report", lesson_module(VERDICT).class_report(confusion))
    assert_published("iono-test-standard-error", ours.standard_error(0.954, len(data.y_test)))
    assert round(ours.standard_error(report["accuracy"], len(data.y_test)), 3) == 0.031


def scaled_separately(svc, X, y, folds):
    fits = ((svc.fit(scale(X[train]), y[train]), held) for train, held in folds.split(X, y))
    return np.mean([fit.score(scale(X[held]), y[held]) for fit, held in fits])


@pytest.mark.parametrize(
    ("cv_accuracy", "said"),
    [
        (lambda *given: 0.9, "the same for different data"),
        (lambda svc, X, y, folds: cross_val_score(svc, X, y).mean(), "supplied folds"),
        (scaled_separately, "their own mean"),
        (lambda *given: round(solved(KERNELS).cv_accuracy(*given), 2), "do not round it"),
    ],
)
def test_the_public_check_of_a_cross_validation_says_what_is_wrong(cv_accuracy, said):
    with pytest.raises(AssertionError, match=said):
        solved(KERNELS).scales_inside_the_folds(cv_accuracy)
