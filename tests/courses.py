"""Drive svmlab as its users do: by its command line, on files."""

import base64
import bz2
import copy
import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

from platforms.gradescope_schema import validate_results
from warm_svmlab import WarmSvmlab

REPO = Path(__file__).parents[1]
SVMLAB = [sys.executable, "-m", "svmlab"]
WARM_SVMLAB = WarmSvmlab()
SLOW_TO_START = {"build", "grade", "verify", "mutate", "vet"} if sys.platform == "linux" else set()


def python_path(*folders):
    """A value for PYTHONPATH: these folders, then the one that makes Python quick to start."""
    inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    paths = map(str, [*folders, *inherited, REPO / "tests/startup"])
    return os.pathsep.join(dict.fromkeys(paths))


class Notebook:
    """A notebook's JSON, with the edits that students make. Each edit returns a new one."""

    def __init__(self, path):
        self.name, self.json = path.name, json.loads(path.read_bytes())
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])

    @property
    def cells(self):
        return self.json["cells"]

    def index(self, text):
        return next(at for at, cell in enumerate(self.cells) if text in cell["source"])

    def check(self, question):
        return self.index(f'grader.check("{question}")')

    def edited(self, change):
        edited = copy.deepcopy(self)
        change(edited.cells)
        return edited

    def inserting(self, at, source):
        return self.edited(lambda cells: cells.insert(at, code_cell(source)))

    def appending(self, source):
        return self.inserting(len(self.cells), source)

    def answering(self, question, source):
        at = self.check(question) - 1
        return self.edited(lambda cells: cells[at].update(source=source))

    def answer(self, question):
        return self.cells[self.check(question) - 1]["source"]

    def prefixing(self, question, source):
        return self.answering(question, f"{source}\n{self.answer(question)}")

    def replacing(self, old, new):
        at = self.index(old)
        source = self.cells[at]["source"].replace(old, new)
        return self.edited(lambda cells: cells[at].update(source=source))

    def without(self, unwanted):
        kept = [cell for cell in self.cells if not unwanted(cell)]
        return self.edited(lambda cells: cells.__setitem__(slice(None), copy.deepcopy(kept)))

    def by(self, email):
        return self.replacing('email = ""', f"email = {email!r}")

    def packed_files(self):
        """The zip that its Set-up cell holds."""
        packed = re.search('_packed = "(.*)"', self.cells[self.index("_packed")]["source"])[1]
        return zipfile.ZipFile(io.BytesIO(bz2.decompress(base64.b64decode(packed))))

    def __bytes__(self):
        return json.dumps(self.json, indent=1, ensure_ascii=False).encode()


def code_cell(source):
    blank = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source, **blank}


def is_check(cell):
    return cell["source"].startswith("grader.check")


def is_text(cell):
    return cell["cell_type"] == "markdown"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def write_files(folder, files):
    """`files` is a Notebook, several, or a dict from name to Notebook or bytes."""
    if not isinstance(files, dict):
        files = {each.name: each for each in (files if isinstance(files, list) else [files])}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(content))


@dataclass
class Graded:
    """What `svmlab grade` wrote for one student."""

    row: dict
    folder: Path

    @property
    def score(self):
        return float(self.row["score"])

    @property
    def results(self):
        results = json.loads((self.folder / "results.json").read_bytes())
        validate_results(results)
        return results

    @property
    def record(self):
        return json.loads((self.folder / "record.json").read_bytes())["result"]

    @property
    def faults(self):
        return [fault for notebook in self.record["notebooks"] for fault in notebook["faults"]]

    @property
    def flags(self):
        lists = [self.record["intake_flags"], *(n["flags"] for n in self.record["notebooks"])]
        return {flag["kind"]: flag["detail"] for flags in lists for flag in flags}

    @property
    def lost(self):
        """The questions that missed full marks."""
        questions = (q for notebook in self.record["notebooks"] for q in notebook["questions"])
        return {q["name"] for q in questions if float(self.row[q["name"]]) < q["max_score"]}


def seen_at_once(results):
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    return "\n".join([results["output"], *(test.get("output", "") for test in visible)])


def read_grades(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: Graded(row, out / row["student"]) for row in csv.DictReader(file)}


@dataclass
class Course:
    root: Path

    @classmethod
    def copy_of(cls, root, assignment):
        for part in (f"source/{assignment}", "source/_shared", f"staff/.built/{assignment}"):
            if (REPO / part).exists():  # what is built already is checked, and saves time
                shutil.copytree(REPO / part, root / part)
        return cls(root)

    def run(self, *arguments, status=0, prefix=(), env=None):
        """Run a command. With a `prefix` or an `env`, even an empty one, it gets a new Python."""
        words = list(map(str, arguments))
        if SLOW_TO_START.intersection(words[:1]) and not prefix and env is None:
            done = WARM_SVMLAB.run(words, self.root)
        else:
            command, env = [*prefix, *SVMLAB, *words], os.environ | (env or {})
            done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, env=env)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def keep_four_variants(self, assignment="practice"):
        """A wrong typed number is tried on every variant, and fitting all 32 takes a minute."""
        for pool in self.root.glob(f"source/{assignment}/*/variants.json"):
            pool.write_text(json.dumps(json.loads(pool.read_bytes())[:4]))

    def built(self):
        self.run("build")
        return self

    def solved(self, assignment="practice"):
        return list(map(Notebook, sorted(self.root.glob(f"staff/{assignment}/solutions/*.ipynb"))))

    def blank(self, assignment="practice"):
        return list(map(Notebook, sorted(self.root.glob(f"release/{assignment}/*.ipynb"))))

    def grade(self, folder, students, *options, assignment="practice", **how):
        """Hand in each student's files under `folder`, and grade them."""
        for student, files in students.items():
            write_files(folder / "class" / student, files)
        out = folder / "out"
        self.said = self.run("grade", assignment, folder / "class", "--out", out, *options, **how)
        return read_grades(out)

    def on_gradescope(self, root, files, users=(), assignment="practice", prefix=()):
        """Unpack the zip as Gradescope does, and run it."""
        with zipfile.ZipFile(self.root / "staff" / assignment / "autograder.zip") as archive:
            archive.extractall(root / "source")
        script = Path(shutil.copy(root / "source/run_autograder", root))
        write_files(root / "submission", files)
        (root / "results").mkdir()
        (root / "submission_metadata.json").write_text(json.dumps({"users": list(users)}))
        env = os.environ | {"SVMLAB_PYTHON": sys.executable}
        subprocess.run([*prefix, "bash", script], cwd=root, env=env, check=True)
        results = json.loads((root / "results/results.json").read_bytes())
        validate_results(results)
        return results
