"""What the advanced notebooks say of their figures holds on every variant."""

import numpy as np
import pytest
from sklearn.svm import SVC

from lessons.published import SOURCE, lesson_module, solved
from svmkit.lesson import Materials, read_seeds

DESCENT, DUALITY = "advanced/01_train_it_yourself", "advanced/02_primal_and_dual"
TEXT = "advanced/03_kernels_and_text"


def variants(notebook):
    seeds = read_seeds(SOURCE / notebook)
    return map(Materials(SOURCE / notebook, seeds).data, seeds)


def test_a_gradient_check_fails_at_the_kink_and_passes_elsewhere():
    ours, figures = solved(DESCENT), lesson_module(DESCENT)
    for data in variants(DESCENT):
        smooth, kink = figures.check_errors(data, ours.subgradient, ours.numerical_gradient)
        assert smooth.min() < 1e-9
        assert kink.min() > 1e-3


def test_the_primal_the_dual_and_svc_find_the_same_model():
    ours = solved(DUALITY)
    for data in variants(DUALITY):
        problem = data.X, data.y, data.C
        primal, dual = ours.primal_qp(*problem), ours.dual_qp(*problem)
        z, alpha = ours.solve_qp(*primal), ours.solve_qp(*dual)
        svc = SVC(kernel="linear", C=data.C, tol=1e-8).fit(data.X, data.y)
        for found in (z[:3], np.append(*ours.recover(alpha, *problem))):
            assert found == pytest.approx(np.append(svc.coef_, svc.intercept_), abs=5e-4)
        gap = sum(v @ P @ v / 2 + q @ v for v, (P, q, *_) in ((z, primal), (alpha, dual)))
        assert gap == pytest.approx(0, abs=5e-7)


def test_a_linear_model_fits_shuffled_labels_of_the_reviews(capsys):
    ours, figures = solved(TEXT), lesson_module(TEXT)
    for data in variants(TEXT):
        counter = ours.CountVectorizer().fit(data.reviews_train)
        assert counter.get_feature_names_out().tolist() == data.words
        counts = (counter.transform(r).toarray() for r in (data.reviews_train, data.reviews_test))
        figures.show_random_labels(data, *counts)
        assert "Shuffled labels: training accuracy 1.00" in capsys.readouterr().out
