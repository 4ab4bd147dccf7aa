"""A course directory: where things are in it, and how to make a new one."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from svmlab.errors import UsageError
from svmlab.files import read_tree, write_whole

PACKAGE = Path(__file__).parents[1]
SHARED_FOLDER = "_shared"
PLAIN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
IGNORED_BY_GIT = (
    *("staff/", "grades/", "demo/"),
    *("submitted/", "autograded/", "feedback/", "gradebook.db", "grades.csv", "marks.csv"),
)


def template(name: str) -> Path:
    """A file of the repository, which an installed package carries with it."""
    packaged = PACKAGE / "template"
    return (packaged if packaged.is_dir() else PACKAGE.parents[1]) / name


@cache
def package_files(name: str) -> dict[str, bytes]:
    """The code of svmlab or svmkit, by its path from the folder that holds both."""
    files = read_tree(PACKAGE.parent / name)
    return {f"{name}/{path}": data for path, data in files.items() if "template/" not in path}


@dataclass(frozen=True)
class Course:
    root: Path

    def source(self, assignment: str = "") -> Path:
        return self.root / "source" / assignment

    def release(self, assignment: str = "") -> Path:
        return self.root / "release" / assignment

    def staff(self, assignment: str = "") -> Path:
        return self.root / "staff" / assignment

    def built(self, assignment: str, notebook: str) -> Path:
        return self.staff() / ".built" / assignment / notebook

    def assignments(self) -> list[str]:
        files = [
            *self.source().glob("[!._]*/[!.]*.ipynb"),
            *self.source().glob("[!._]*/assignment.toml"),
        ]
        if not files:
            raise UsageError(
                f"{self.root} is not a course directory: it has no source/<assignment>/*.ipynb. "
                "Change to one, or make one with `svmlab init DIR`."
            )
        return sorted({path.parent.name for path in files})

    def split(self, target: str) -> tuple[str, str]:
        """Split "practice/01_threshold" into an assignment that exists and a notebook's name."""
        assignment, _, notebook = target.strip("/").removesuffix(".ipynb").partition("/")
        if assignment not in (known := self.assignments()):
            raise UsageError(f"No assignment is called {assignment!r}. Try {', '.join(known)}.")
        return assignment, notebook


def place(master: Path | str, cell: int, question: str = "") -> str:
    """Say where a fault is in a master."""
    parts = master, cell and f"cell {cell}", question and f"question {question}"
    return ", ".join(str(part) for part in parts if part)


def create_course(root: Path) -> Course:
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise UsageError(f"{root} exists and is not an empty folder. Choose a new name.")
    for name, data in read_tree(template("source")).items():
        write_whole(root / "source" / name, data)
    for name in ("environment.yml", "nbgrader_config.py"):
        write_whole(root / name, template(name).read_bytes())
    write_whole(root / ".gitignore", "".join(f"/{name}\n" for name in IGNORED_BY_GIT))
    return Course(root.resolve())
