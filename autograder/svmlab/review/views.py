"""The pages of `svmlab review`, and the two requests that change something."""

import functools
from collections import Counter
from pathlib import Path
from typing import Any, cast

import msgspec
from flask import Blueprint, abort, current_app, redirect, request
from jinja2 import FileSystemLoader
from werkzeug import Response
from werkzeug.local import LocalProxy

from svmlab.errors import UsageError
from svmlab.grading.copies import copy_path
from svmlab.marks.by_hand import DROP, read_signed_number
from svmlab.marks.entries import EVERYONE, PARTNER, Entry, answer_id
from svmlab.marks.rubric import Item, item_id
from svmlab.model.assignment import Notebook, Question
from svmlab.reports import markup, pages, wording
from svmlab.review import evidence
from svmlab.review.marking import Marking, key_of, now

views = Blueprint("review", __name__)
marking = cast(Marking, LocalProxy(lambda: current_app.extensions["marking"]))  # the running app's
_loader = FileSystemLoader([Path(__file__).with_name("templates"), pages.TEMPLATES])
_templates = pages.environment().overlay(loader=_loader)
MOST_REUSED_COMMENTS = 6


class Save(msgspec.Struct):
    """A mark, a comment or another entry, as the page sends it. With neither, it only removes."""

    key: str  # the student's, or EVERYONE
    question: str = ""
    points: str = ""
    comment: str = ""
    ticks: list[str] = []
    answer: str = ""  # the id of the answer that the marker was looking at
    replaces: list[str] = []  # the ids of the entries that they saw


class ItemChange(msgspec.Struct):
    id: str
    points: str
    text: str  # empty to delete the item


def _page(template: str, **values: object) -> str:
    shared = {"assignment": marking.grades.assignment, "base": current_app.config["BASE"]}
    helpers = {"key_of": key_of, "wording": wording, "markdown": markup.markdown_once}
    return _templates.get_template(template).render(shared | helpers | values)


def _go(path: str) -> Response:
    return redirect(current_app.config["BASE"] + path)


def _student(key: str) -> str:
    return marking.by_key.get(key) or abort(404, "There is no such student in this folder.")


def _question(name: str) -> tuple[Notebook, Question]:
    notebooks = marking.grades.assignment.notebooks
    found = ((n, q) for n in notebooks for q in n.questions if q.name == name)
    return next(found, None) or abort(404, "There is no such question.")


@views.before_request
def refresh() -> None:
    marking.refresh()


@views.get("/")
def overview() -> str:
    grades = marking.grades
    written = [
        question for notebook in grades.assignment.notebooks for question in notebook.written
    ]
    return _page(
        "overview.html",
        written=[(question, *marking.progress(question.name)) for question in written],
        queue=len(marking.queue()),
        students=len(grades.students),
        finished=sum(not mark.waiting for mark in map(marking.mark, grades.students)),
        notices=[note for note in (grades.manifest.note, *grades.notices) if note],
        for_everyone=[entry for entry in grades.entries if entry.student == EVERYONE],
        ended=request.args.get("ended"),
    )


@views.get("/next/<question>")
def next_unmarked(question: str) -> Response:
    name = _question(question)[1].name
    after = marking.by_key.get(request.args.get("after", ""))
    if student := marking.next_unmarked(name, after, request.headers.get("X-Tab", "")):
        return _go(f"mark/{name}/{key_of(student)}")
    return _go(f"?ended={name}")


@views.get("/mark/<question>/")
@views.get("/mark/<question>/<key>")
def answer(question: str, key: str = "") -> str:
    notebook, asked = _question(question)
    grades, order = marking.grades, marking.submissions
    student = grades.teams.members(_student(key) if key else order[0])[0]
    mark, at = marking.mark(student), order.index(student)
    if question not in mark.questions:
        abort(404, "This work was graded before the question was added. Grade it again.")
    if tab := request.headers.get("X-Tab"):
        marking.note_open(question, student, tab)
    entries, present = marking.entries(student, question), answer_id(mark.result, question)
    usable = [entry for entry in entries if entry.answer in ("", present) and not entry.problem]
    current = usable[0] if len(usable) == 1 else None
    text = next((each.text for each in mark.result.written if each.name == question), "")
    said = Counter(e.comment for e in grades.entries if e.question == question and e.comment)
    return _page(
        "answer.html",
        notebook=notebook,
        question=asked,
        question_html=markup.question_html(notebook, asked),
        mark=mark,
        theirs=next(n for n in mark.result.notebooks if question in n.question_names),
        key=key_of(student),
        team=[grades.student(member) for member in grades.teams.members(student)],
        show_names=request.cookies.get("names") == "shown",
        place=at + 1,
        neighbours=[key_of(order[(at + step) % len(order)]) for step in (-1, 1)],
        progress=marking.progress(question),
        answer_html=markup.answer_html(wording.passage(text), grades.work_folder(student)),
        answer_id=present,
        cited=evidence.cited_questions(notebook, asked),
        items=grades.rubric.items(question),
        ticked=lambda entry: [item.id for item in grades.rubric.ticked(entry)],
        entries=entries,
        current=current,
        common_comments=[comment for comment, _ in said.most_common(MOST_REUSED_COMMENTS)],
    )


@views.get("/queue")
def queue() -> str:
    return _page("queue.html", queue=marking.queue(), student=marking.grades.student)


@views.get("/queue/next")
def next_in_queue() -> Response:
    after = request.args.get("after", "")
    queued = marking.queue()
    flagged = [key for s in queued if marking.mark(s).flags and (key := key_of(s)) != after]
    key = next((key for key in flagged if key > after), flagged[0] if flagged else "")
    return _go(f"student/{key}" if key else "queue")


@views.get("/students")
def students() -> str:
    return _page("students.html", marks=map(marking.mark, marking.grades.students))


@views.get("/student/<key>")
def student(key: str) -> str:
    grades, who = marking.grades, _student(key)
    mark = marking.mark(who)
    return _page(
        "student.html",
        key=key,
        mark=mark,
        student=grades.student,
        partners=[grades.student(each) for each in grades.teams.members(who) if each != who],
        entries=[entry for entry in grades.entries_for(who) if entry.student != EVERYONE],
        answer_id=functools.partial(answer_id, mark.result),
        advice=lambda flag: evidence.WHAT_TO_CHECK.get(flag.kind, evidence.OTHERWISE),
    )


@views.get("/feedback/<key>")
def feedback(key: str) -> str:
    return marking.grades.feedback_html(marking.mark(_student(key)))


@views.get("/notebook/<key>/<name>")
def notebook(key: str, name: str) -> str:
    grades = marking.grades
    path = copy_path(grades.work_folder(_student(key)), name)
    if name not in [each.name for each in grades.assignment.notebooks] or not path.is_file():
        abort(404, "There is no copy of this notebook. `svmlab grade` keeps one if it was sent.")
    return _page("notebook.html", name=name, cells=evidence.notebook_cells(path))


@views.post("/entry")
def save_entry() -> dict[str, Any]:
    sent = msgspec.json.decode(request.data, type=Save)
    who = EVERYONE if sent.key == EVERYONE else _student(sent.key)
    saved = marking.save(_entry(who, sent), sent.ticks, sent.replaces)
    reply: dict[str, Any] = {"id": saved and saved.id, "points": saved and saved.points}
    if who != EVERYONE and sent.question in marking.mark(who).questions:
        mark = marking.mark(who)
        others = [e for e in marking.entries(who, sent.question) if e.id != reply["id"]]
        # Those that the marker saw and that are still here are nbgrader's, which we cannot replace.
        unseen = any(e.id not in sent.replaces for e in others)
        changed = sent.answer != answer_id(mark.result, sent.question)
        reply |= {"progress": marking.progress(sent.question), "look_again": changed or unseen}
    return reply


def _entry(student: str, sent: Save) -> Entry | None:
    typed, comment = sent.points.strip(), sent.comment.strip()
    if not (typed or comment or sent.ticks):
        return None
    if typed == DROP and student == EVERYONE:
        return Entry(student, _question(sent.question)[1].name, None, comment, drop=True)
    if marking.grades.is_partner_row(sent.question):  # the page asks who else it counts for
        return Entry(comment, PARTNER, None, student)
    points = marking.grades.by_hand.read_points(sent.question, typed)
    return Entry(student, sent.question, points, comment, sent.answer)


@views.post("/rubric/<question>")
def save_rubric(question: str) -> dict[str, Any]:
    asked = _question(question)[1]
    old, items = {item.id: item for item in marking.grades.rubric.items(asked.name)}, []
    for at, sent in enumerate(msgspec.json.decode(request.data, type=list[ItemChange])):
        item = old.get(sent.id) or Item(item_id(f"{now()} {at}"), 0, "")
        text = sent.text.strip()
        points = read_signed_number(sent.points.strip(), "An item's points") if text else 0
        if abs(points) > asked.points:
            raise UsageError(f"An item cannot be worth more than the question's {asked.points:g}.")
        items.append(Item(item.id, points, text, item.hint, now(), deleted=not text))
    marking.change_rubric(asked.name, items)
    return {}
