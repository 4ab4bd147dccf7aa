"""Reference results for the deletion and C experiments. Staff only."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmkit import check

FIELDS = ("width", "support_vectors", "train_accuracy", "cv_accuracy")
# Equally right fits differ by about this much. Each also allows for rounding to three decimals.
TOLERANCES = ((0.0006, 0.02), (2, 0), (0.003, 0), (0.003, 0))


def deletions() -> SimpleNamespace:
    """Rows on which the first support vector listed, the first by number and row 0 all differ."""
    random = np.random.RandomState(3)
    y = np.tile([1, 0], 15)
    X = (random.randn(30, 3) + 1.3 * y[:, None]).round(2)
    X[[0, 1]] = [0.2, 0.6, 0.4], [-2.0, -1.5, -2.5]
    whole = SVC(kernel="linear", tol=1e-8).fit(X, y)
    without = [
        SVC(kernel="linear", tol=1e-8).fit(np.delete(X, row, 0), np.delete(y, row))
        for row in range(30)
    ]
    scores = [fit.decision_function(X) for fit in without]
    return SimpleNamespace(
        X=X, y=y, whole=whole.decision_function(X), support=whole.support_, without=scores
    )


def deletion_by(deletion_experiment: Any, trial: SimpleNamespace, which: int) -> SimpleNamespace:
    """One of the student's three models: how many rows it saw, and its score for each row."""
    models = check.function("deletion_experiment", deletion_experiment)(trial.X, trial.y)
    check.that(isinstance(models, list) and len(models) == 3, "Return a list of three models.")
    model = check.model("each model", models[which], "SVC")
    check.that(model.final.kernel == "linear", "The kernel should be linear.", "default kernel")
    scores = check.numbers("the scores", model.decision_function(trial.X), len(trial.y))
    return SimpleNamespace(rows=model.final.shape_fit_[0], scores=scores)


def trial() -> tuple[Any, ...]:
    """Arguments for `street_report`."""
    random = np.random.RandomState(2)
    y = random.permutation(np.repeat([0, 1], [36, 24]))
    X = ((random.randn(60, 6) + 0.6 * y[:, None]) * [1, 5, 20, 1, 0.1, 3]).round(2)
    pipeline = make_pipeline(StandardScaler(), SVC(kernel="linear", C=0.5))
    return pipeline, X, y, StratifiedKFold(3, shuffle=True, random_state=1)


def report(pipeline: Any, X: Any, y: Any, folds: Any) -> dict[str, float]:
    svc = pipeline.fit(X, y)[-1]
    accuracies = pipeline.score(X, y), cross_val_score(pipeline, X, y, cv=folds).mean()
    values = 2 / np.linalg.norm(svc.coef_), svc.n_support_.sum(), *accuracies
    return dict(zip(FIELDS, values, strict=True))


def report_by(street_report: Any, field: str) -> Any:
    result = check.function("street_report", street_report)(*trial())
    return check.table("street_report(...)", result, [field])[field]


def columns_of(name: str, table: Any, Cs: Any) -> list[Any]:
    columns = check.table(name, table, FIELDS)
    readers = (check.numbers, check.numbers, check.proportions, check.proportions)
    return [read(f, columns[f], keys=list(Cs)) for f, read in zip(FIELDS, readers, strict=True)]


def sweep(pipelines: Any, *arguments: Any) -> list[Any]:
    return columns_of("", [report(each, *arguments) for each in pipelines.values()], pipelines)


def agree(got: list[Any], want: list[Any] | None) -> bool:
    return want is not None and all(
        check.close(ours, theirs, *tolerance)
        for ours, theirs, tolerance in zip(got, want, TOLERANCES, strict=True)
    )


def own_sweep(data: SimpleNamespace, street_report: Any) -> list[Any] | None:
    """The cancer table by the student's own function, unless that ignores C."""

    def read(name: str, value: Any) -> list[Any]:
        function, rest = check.function(name, value), (data.cancer_X, data.cancer_y, data.folds)
        rows = [check.table(name, function(p, *rest), FIELDS) for p in data.pipelines.values()]
        return columns_of(name, rows, data.pipelines)

    columns = check.earlier(read, street_report)
    return columns if columns and any(np.ptp(column) for column in columns) else None


def solve(data: SimpleNamespace) -> dict[str, Any]:
    pipeline, X, y, _ = trial()
    cancer = data.cancer_X, data.cancer_y
    return {
        "deletions": deletions(),
        "report": report(*trial()),
        "report_on_other_folds": report(pipeline, X, y, 5),
        "per_class": pipeline[-1].n_support_,
        "radar": sweep(data.pipelines, data.X_train, data.y_train, data.folds),
        "cancer": sweep(data.pipelines, *cancer, data.folds),
        "cancer_on_other_folds": sweep(data.pipelines, *cancer, 5),
    }
