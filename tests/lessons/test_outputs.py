"""The notebooks on probabilities and on many classes reproduce the published results."""

import numpy as np
import pytest
from sklearn.svm import SVC

from lessons.published import assert_published, lesson_module, solved

PROBABILITIES, MULTICLASS = "kernel/04_probabilities", "kernel/05_multiclass"


@pytest.fixture(scope="module")
def digits():
    return solved(MULTICLASS).lesson.data


@pytest.fixture(scope="module")
def figures():
    """What the multiclass notebook's figures compute."""
    return lesson_module(MULTICLASS)


def test_scores_against_platt_probabilities():
    ours = solved(PROBABILITIES)
    found = lesson_module(PROBABILITIES).compare(ours.lesson.data, ours.svm, ours.fit_calibrated)
    plain, calibrated = found.labels
    assert_published("platt-auc", found.aucs)
    assert_published("platt-near-scores", found.scores[:3])
    assert_published("platt-near-proba", found.chances[:3])
    assert_published("platt-near-labels", [plain[:3], calibrated[:3]])
    assert_published("platt-disagreements", [np.sum(plain != calibrated), len(plain)])


@pytest.mark.parametrize(
    ("figure", "weight"), [("class-weight-none", None), ("class-weight-balanced", "balanced")]
)
def test_class_weights(figure, weight):
    ours = solved(PROBABILITIES)
    data, reference = ours.lesson.data, ours.lesson.reference
    parts = data.X_parts, data.faulty, data.folds
    report = ours.rare_class_report(*parts, weight)
    assert_published(figure, [report[measure] for measure in reference.MEASURES])
    assert_published(figure, reference.fold_means(reference.scaled_svc(weight), *parts))


def test_one_vs_one_on_digits(digits, figures):
    svc = figures.all_duels(digits)
    scores = svc.decision_function(digits.X)
    assert_published("digits-pairs", scores.shape[1])
    assert_published("digits-sv-per-class", svc.n_support_)
    assert_published("digits-sv-total", [len(svc.support_), len(scores)])
    np.testing.assert_array_equal(solved(MULTICLASS).ovo_predict(scores, 10), svc.predict(digits.X))


def test_linear_svc_has_a_hyperplane_for_each_digit(digits, figures):
    assert_published("digits-linearsvc-shape", figures.one_against_the_rest(digits).coef_.shape)


def test_scaling_the_pixels(digits, figures):
    raw = solved(MULTICLASS).grid_accuracy(digits.X, digits.y, [1], ["scale"], digits.folds)
    standardised = figures.accuracy(digits, figures.scaled(SVC()))
    assert_published("digits-raw-vs-scaled", [raw.item(), standardised])


@pytest.mark.parametrize(
    ("figure", "rival"),
    [
        ("digits-linear-svc", "linear SVC, one-vs-one"),
        ("digits-linear-linearsvc", "LinearSVC, one-vs-rest"),
        ("digits-linear-sgd", "SGDClassifier, one-vs-rest (yours)"),
        ("digits-linear-svc-ovr", "linear SVC, one-vs-rest (yours)"),
        ("digits-linear-linearsvc-ovo", "LinearSVC, one-vs-one (yours)"),
    ],
)
def test_linear_rivals(digits, figures, figure, rival):
    ours = solved(MULTICLASS)
    rivals = figures.rivals(ours.svc_ovr, ours.linear_svc_ovo, ours.sgd_svm)
    assert_published(figure, figures.accuracy(digits, rivals[rival]))


def test_what_the_text_says_of_the_tuned_model(digits, figures):
    ours, rows = solved(MULTICLASS), (digits.X, digits.y)
    table = ours.grid_accuracy(*rows, figures.CS, figures.GAMMAS, digits.folds)
    row, column = np.unravel_index(table.argmax(), table.shape)
    best = SVC(C=figures.CS[row], gamma=figures.GAMMAS[column])
    assert (best.C, best.gamma, round(table.max(), 3)) == (1, 0.001, 0.990)

    mistakes = ours.out_of_fold_confusion(best, *rows, digits.folds) * (1 - np.eye(10))
    assert (mistakes.sum(), mistakes[8:].sum(), mistakes[[0, 1, 4]].sum()) == (18, 9, 0)
    assert mistakes[8, 1] == mistakes.max()
