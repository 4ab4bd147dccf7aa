"""Canvas: its download of all submissions, its gradebook and its feedback upload."""

import re
from collections import defaultdict
from collections.abc import Iterable

import msgspec

from svmlab.files import zip_bytes
from svmlab.intake.tree import Entry, as_submission, looks_like_work, stem
from svmlab.model.submission import Student, Submission
from svmlab.platforms.file_names import Download, Files, group_by_sender
from svmlab.platforms.gradebook import Column, Grade, Gradebook, Person
from svmlab.platforms.table import fold
from svmlab.reports.rows import FEEDBACK_FILE

# Canvas keeps numbers out of the name, which tells its files from otter's hw_2027_01_02T10_11_12.
# It keeps the combining marks of scripts such as Thai, which Python's \w leaves out.
_FILE_NAME = re.compile(
    r"(?P<who>(?=(?:LATE_)?anon_)|(?P<name>(?:(?!_\d+_)[\w\x80-\U0010ffff-])*?)_)"
    r"(?P<late>(?:LATE|late)_)?"
    r"(?P<id>anon_[A-Za-z0-9]+|[1-9]\d*)_"
    r"(?:(?P<attachment>[1-9]\d{0,19})_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_REUPLOAD = re.compile(r"-\d+(?=\.\w+$)")
_NAMES = ("student", "firstname", "lastname")
_IDS = ("id", "sis user id", "sis login id", "email")
_ABOUT_PEOPLE = (*_NAMES, *_IDS, "integration id", "root account", "section")
# A column that was added by hand has no id.
_HEADING = re.compile(r"(?P<title>.*?)(?: *\((?P<id>\d+)\))?", re.DOTALL)
_CLOSED = {"ex": "excused in Canvas", "n/a": "not open for grading in Canvas"}
# A blank line would end the block of HTML, and Jupyter looks for the others before it reads HTML.
_READ_AS_MARKDOWN = "\r\n$\\`@"
# Without one, Jupyter asks for a kernel before it shows the notebook.
_METADATA = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}


def read_download(entries: list[Entry]) -> Download | None:
    people, rest = group_by_sender(_FILE_NAME, entries)
    if not people or _is_coincidence(people, rest):
        return None
    return [_submission(files) for files in people], rest


def _is_coincidence(people: list[Files], rest: list[Entry]) -> bool:
    """Whether names have two numbers in them, as Canvas's do, for some other reason."""
    matches = [found for files in people for found, _ in files]
    claimed = _work_at_top(found.string for found in matches)
    # lab_3_2027_ana and lab_3_2027_ben are two people: Canvas numbers every file anew.
    numbered_alike = len(people) == 1 and claimed > len({found["attachment"] for found in matches})
    # In ana_2027_1_hw and ben_2027_1_hw, the first number is no one's id.
    one_id = len(people) > 1 and len({found["id"] for found in matches}) == 1
    return numbered_alike or one_id or claimed < _work_at_top(entry.name for entry in rest)


def _work_at_top(names: Iterable[str]) -> int:
    return len({stem(name.partition("/")[0]) for name in names if looks_like_work(name)})


def _submission(files: Files) -> Submission:
    """Read one student's files. Only uploads of the same name have a known order."""
    sent = []
    earlier: defaultdict[str, int] = defaultdict(int)
    for _, entry in sorted(files, key=lambda file: int(file[0]["attachment"] or 0)):
        top, slash, inside = entry.name.partition("/")
        original = _REUPLOAD.sub("", top) + slash + inside
        # A notebook imports its module by the name that the module had at home.
        name = original if original.endswith(".py") else entry.name
        sent.append(Entry(name, entry.path, entry.fault, earlier[original]))
        earlier[original] += 1
    found = files[0][0]
    student = Student(found["id"], found["name"] or "")
    late = any(found["late"] for found, _ in files)
    return as_submission([student], sent, late=late, download_name=_name_for_feedback(files))


def _name_for_feedback(files: Files) -> str:
    """Choose the upload that feedback answers: the latest notebook, or else the latest zip."""
    names = {
        found.string.partition("/")[0]: int(found["attachment"])
        for found, _ in files
        if found["attachment"]
    }
    usable = (name for name in names if name.lower().endswith((".ipynb", ".zip")))
    return max(usable, key=lambda name: (name.lower().endswith(".ipynb"), names[name]), default="")


class Canvas(Gradebook):
    """The gradebook, from Grades > Export."""

    platform = "Canvas"
    how_to_import = "Grades > Import"
    how_to_upload = "Re-Upload Submissions, on the assignment's page"

    @staticmethod
    def is_header(columns: list[str]) -> bool:
        return {"id", "section"} <= set(columns)

    def people(self) -> list[Person]:
        return self.people_from(_NAMES, _IDS)

    def columns(self) -> list[Column]:
        # "Points Possible" and "(read only)" are in the language of whoever exports.
        cells = self.table.cells
        named = (row for row in self.table.body() if any(cells(row, _NAMES)))
        points = next((row for row in named if not any(cells(row, _IDS))), [])
        return [
            Column(index, found["title"], found["id"] or "", self.table.cell(points, index))
            for index, heading in enumerate(self.table.columns)
            if heading not in _ABOUT_PEOPLE and not self.table.cell(points, index).startswith("(")
            if (found := _HEADING.fullmatch(heading))
        ]

    def kept(self, column: Column) -> list[int]:
        headings = enumerate(self.table.columns)
        return [i for i, heading in headings if heading in _ABOUT_PEOPLE or i == column.index]

    def why_closed(self, person: Person, column: Column) -> str:
        return _CLOSED.get(fold(self.table.cell(person.row, column.index)), "")

    def feedback_files(self, grade: Grade, person: Person) -> dict[str, bytes]:
        """Canvas shows the file under the name of the student's own, so it is of the same kind."""
        name, user_id = grade.download_name, self.table.cell(person.row, "id")
        if not (found := _FILE_NAME.fullmatch(name)) or found["id"] != user_id:
            return {}
        if name.lower().endswith(".zip"):
            return {name: zip_bytes({FEEDBACK_FILE: grade.page()})}
        return {name: _as_notebook(grade.page().decode())}


def _as_notebook(page: str) -> bytes:
    """Put a page into a Markdown cell as one block of HTML, in which escaped text stays text."""
    body = page.partition("<main>")[2].rpartition("</main>")[0]
    # Without the page's styles, its overview runs together and its small headings are too large.
    body = re.sub(r"<(/?)h3>", r"<\1b>", re.sub(r"(?s)<nav\b.*?</nav>", "", body))
    for sign in _READ_AS_MARKDOWN:
        body = body.replace(sign, f"&#{ord(sign)};")
    cell = {
        "cell_type": "markdown",
        "id": "feedback",
        "metadata": {},
        "source": f"<div>{body}</div>",
    }
    return msgspec.json.encode(
        {"cells": [cell], "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    )
