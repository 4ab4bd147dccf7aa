"""The last step of setup.sh, so that a broken image fails its build and not a student."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from svmlab.run import warm  # noqa: F401  # so that references are fitted as they are in grading

# isort: split
from svmlab.assignment import Assignment, load_bundle
from svmlab.marking.key import Key


def store_references(assignment: Assignment) -> None:
    for notebook in assignment.notebooks:
        key = Key(notebook)
        for seed in key.seeds:
            key.expected(seed)
        print(f"{notebook.name}: stored the references of {len(key.seeds)} data sets.", flush=True)


def prove_solutions(source: Path, assignment: Assignment) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        (root / "source").symlink_to(source)
        shutil.copytree(source / "solutions", root / "submission")
        subprocess.run(["bash", shutil.copy(source / "run_autograder", root)], check=True)
        results = json.loads((root / "results" / "results.json").read_bytes())
    score, status = results["score"], results["extra_data"]["status"]
    said = f"The solutions scored {score:g} of {assignment.max_score:g}, with the status {status}."
    if score != round(assignment.max_score, 5) or status != "graded":
        for test in results["tests"]:
            if test.get("status") == "failed" or test.get("score") != test.get("max_score"):
                print(f"{test['name']}\n{test['output']}\n", flush=True)
        sys.exit(f"{said} This image must not grade students.")
    print(said)


if __name__ == "__main__":
    unpacked = Path(__file__).resolve().parents[1]
    bundle = load_bundle(unpacked / "assignment")
    store_references(bundle)
    prove_solutions(unpacked, bundle)
