"""Grade one submission on Gradescope. `run_autograder` runs this module."""

import os
import sys
import time
from pathlib import Path

import msgspec

from svmlab.files import write_whole
from svmlab.intake.tree import uploads_in
from svmlab.model.assignment import load_bundle
from svmlab.model.result import Result, unmarked
from svmlab.model.submission import Student, Submission
from svmlab.platforms.gradescope.results import results_json
from svmlab.sandbox.policy import sandbox_policy
from svmlab.sandbox.preload import preload

SECONDS = 530  # of Gradescope's 600
UNFINISHED = "The run was cut off before every notebook was marked."


class User(msgspec.Struct):
    id: int | str = ""
    name: str | None = None
    email: str | None = None


class Metadata(msgspec.Struct):
    users: list[User] = []


def run(root: Path) -> Result:
    started = time.monotonic()
    source, results = root / "source", root / "results"
    metadata = root / "submission_metadata.json"  # it holds the last submission's hidden results
    with sandbox_policy([source, results, metadata, root / "submission"], "must") as policy:
        preload()
        from svmlab.grading.marker import Marker

        marker = Marker(policy)
        assignment = load_bundle(source / "assignment")
        submission = Submission(_students(metadata), uploads_in(root / "submission"))

        def write(result: Result) -> None:
            write_whole(results / "results.json", results_json(result, assignment.settings))

        def write_unfinished(result: Result) -> None:
            write(msgspec.structs.replace(result, grader_error=UNFINISHED))

        write_unfinished(unmarked(assignment, submission))
        left = SECONDS - (time.monotonic() - started)
        result = marker.mark(assignment, submission, left, write_unfinished)
        write(result)
    return result


def _students(path: Path) -> list[Student]:
    users = msgspec.json.decode(path.read_bytes(), type=Metadata).users if path.exists() else []
    return [Student(str(u.id), u.name or "", u.email or "") for u in users] or [Student("student")]


if __name__ == "__main__":
    print(run(Path(sys.argv[1]).resolve()).grader_error, flush=True)  # only staff see this
    os._exit(0)  # unloading scikit-learn would take a tenth of the run
