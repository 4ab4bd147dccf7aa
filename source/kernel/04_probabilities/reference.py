"""Reference results for the probabilities notebook. Staff only."""

from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

FOLDS = StratifiedKFold(3, shuffle=True, random_state=1)
MEASURES = ("recall", "precision", "balanced_accuracy", "roc_auc")


def scaled_svc(class_weight: str | None = None) -> Any:
    return make_pipeline(StandardScaler(), SVC(class_weight=class_weight))


def other_rows(count: int, share: float, seed: int) -> tuple[Any, Any]:
    """Columns in very different units, so that a missing scaler shows."""
    X, y = make_classification(
        count, 4, n_informative=3, n_redundant=0, weights=[share], flip_y=0.05, random_state=seed
    )
    return X * [1, 0.01, 30, 1000], y


@cache
def calibration_trial() -> SimpleNamespace:
    rows, labels = other_rows(140, 0.5, seed=4)
    X, y, new = rows[:100], labels[:100], rows[100:]

    def calibrator(model: Any, **changes: Any) -> Any:
        return CalibratedClassifierCV(model, ensemble=False, cv=FOLDS).set_params(**changes)

    svm = scaled_svc().fit(X, y)
    models = {
        "right": calibrator(scaled_svc()),
        "scaler_first": make_pipeline(StandardScaler(), calibrator(SVC())),
        "own_folds": calibrator(scaled_svc(), cv=5),
        "training_scores": calibrator(FrozenEstimator(svm)),
    }
    chances = {name: model.fit(X, y).predict_proba(new)[:, 1] for name, model in models.items()}
    scores = svm.decision_function(new)
    return SimpleNamespace(args=(X, y, FOLDS), new=new, scores=scores, **chances)


def fold_means(model: Any, X: Any, y: Any, folds: Any = FOLDS) -> Any:
    found = cross_validate(model, X, y, cv=folds, scoring=MEASURES)
    return np.array([found[f"test_{measure}"].mean() for measure in MEASURES])


def measured(y: Any, labels: Any, scores: Any) -> Any:
    counts = metrics.recall_score, metrics.precision_score, metrics.balanced_accuracy_score
    return np.array([*(count(y, labels) for count in counts), metrics.roc_auc_score(y, scores)])


@cache
def report_trial(class_weight: str | None) -> SimpleNamespace:
    """The four measures, by the right method and by each known wrong one."""
    X, y = other_rows(130, 0.7, seed=6)
    X[0, 0] = 60  # a wild reading, so that a scaler which saw the held-out rows shows
    model, bare = scaled_svc(class_weight), SVC(class_weight=class_weight)
    labels = cross_val_predict(model, X, y, cv=FOLDS)
    scores = cross_val_predict(model, X, y, cv=FOLDS, method="decision_function")
    return SimpleNamespace(
        args=(X, y, FOLDS, class_weight),
        right=fold_means(model, X, y),
        scaled_first=fold_means(bare, scale(X), y),
        unscaled=fold_means(SVC(class_weight="balanced"), X, y),
        own_folds=fold_means(model, X, y, 5),
        pooled=measured(y, labels, scores),
        training=measured(y, model.fit(X, y).predict(X), model.decision_function(X)),
    )


def solve(data: SimpleNamespace) -> dict[str, Any]:
    A, B, score = data.platt.values()
    y = np.repeat([0, 1], [data.batch["sound"], data.batch["faulty"]])
    svc = SVC(C=data.batch["C"], class_weight="balanced").fit(y[:, None], y)
    return {
        "probability": expit(-(A * score + B)),
        "even_score": -B / A,
        "prices": svc.C * svc.class_weight_,
        "calibration": calibration_trial(),
        "balanced": report_trial("balanced"),
        "unweighted": report_trial(None),
    }


def vet(data: SimpleNamespace, expected: SimpleNamespace) -> float:
    """No two variants share the value that is returned."""
    assert 0.05 < expected.probability < 0.95, "three decimals say something"
    assert abs(expected.probability - 0.5) > 0.03, "the two classes' probabilities differ"
    return float(round(expected.probability, 2))
