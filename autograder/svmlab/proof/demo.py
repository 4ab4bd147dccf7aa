"""Make the demo's class: the solutions, with model-written answers from the bank at random."""

import itertools
import json
import random
from pathlib import Path

from svmkit.cells import Cell
from svmkit.lesson import variant_for
from svmlab.files import write_whole
from svmlab.model.assignment import RELEASED_FILE, Assignment, Notebook
from svmlab.model.bank import Bank, read_bank
from svmlab.model.course import Course
from svmlab.proof.cells import built_cells, with_answers

NOTE = "This class is made up. Its answers are model-written, and every notebook was really run."
# The share of questions that each partly right student gets wrong.
SLIP_RATES = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.65)
CELL_SECONDS = 4  # so that the demo does not wait long for its endless loop
VARIANTS = 3  # the class uses no more, since each one's reference must be fitted
WRITTEN = {
    "why_lower_is_better": (
        r"The fit minimises $\frac{1}{2}\|w\|^2 + C \sum_i \xi_i$, so with `C=100` every bit of "
        "slack is expensive. The street becomes **narrow**, and only a few patients decide where "
        "it lies. Those few are there by chance, and new patients will not repeat them. With "
        "`C=0.1` the street rests on many patients, so it should carry over better.",
        "The second model is overfitting. It is more accurate on the training patients, but less "
        "accurate on the test patients.",
        "A high $C$ allows more mistakes, so the street gets wider and the model is worse.",
        "With a low `C`:\n\n- mistakes are cheap, so the margin $2/\\|w\\|$ is wide;\n"
        "- many patients are support vectors, so no single one matters much.\n\n"
        "It scored 0.85 in training and 0.86 on the test, against 0.9 and 0.82 for `C=100`.",
    ),
    "advice_to_the_clinic": (
        "A missed cancer is worse, because it goes untreated, while a false alarm costs a biopsy. "
        r"I would report the malignant recall: $53 \times (1 - 0.943) \approx 3$ cancers were "
        "missed. Settings chosen on the test rows would make that look too good, so I would "
        "choose them by cross-validation.",
        "The accuracy is very high, so the clinic should use the model.",
        "Calling a malignant lump benign is the worse mistake. I would try more values of `C` "
        "until the test recall is 1.",
    ),
}


def make_class(course: Course, assignment: Assignment, folder: Path) -> None:
    notebooks, dice = assignment.notebooks, random.Random(0)
    banks = [read_bank(course, notebook) for notebook in notebooks]
    solved = [built_cells(notebook) for notebook in notebooks]

    emails = (f"student{number}@example.edu" for number in itertools.count(1))
    emails = (email for email in emails if variant_for(email, notebooks[0].seeds) <= VARIANTS)

    def hand_in(student: str, work: list[list[Cell]]) -> None:
        email = next(emails)
        for notebook, cells in zip(notebooks, work, strict=False):
            write_whole(folder / student / f"{notebook.name}.ipynb", _ipynb(cells, email))

    def attempt(slip_rate: float) -> list[list[Cell]]:
        # With a low rate, chance alone could leave a partly right student all right.
        sure = dice.choice([q.name for q in assignment.graded if q.points]) if slip_rate else ""
        pairs = zip(notebooks, banks, strict=True)
        return [_attempt(notebook, bank, slip_rate, sure, dice) for notebook, bank in pairs]

    hand_in("solved", solved)
    hand_in("blank", [built_cells(notebook, RELEASED_FILE) for notebook in notebooks])
    hand_in("right-by-other-routes", attempt(0))
    for number, slip_rate in enumerate(SLIP_RATES, start=1):
        hand_in(f"partly-right-{number}", last := attempt(slip_rate))
    hand_in("copier", [*attempt(0)[:-1], last[-1]])
    stuck = with_answers(notebooks[0], {notebooks[0].graded[-1].name: "while True:\n    pass"})
    hand_in("endless-loop", [stuck, *attempt(0)[1:]])
    hand_in("cut-off-file", attempt(0)[:-1])
    cut_off = folder / "cut-off-file" / f"{notebooks[-1].name}.ipynb"
    write_whole(cut_off, _ipynb(solved[-1], "")[:5000])
    write_whole(folder / "pdf-only" / "homework.pdf", b"%PDF-1.7\n")


def _attempt(
    notebook: Notebook, bank: Bank, slip_rate: float, sure: str, dice: random.Random
) -> list[Cell]:
    answers = {name: dice.choice(texts) for name, texts in WRITTEN.items()}
    for name, entries in bank.items():
        # Early entries come up most, as some mistakes do in a real class.
        slips = dice.random() < slip_rate or name == sure
        codes = [wrong.code for wrong in entries.wrong if slips]
        if codes := codes or list(entries.right.values()):
            answers[name] = dice.choices(codes, [2.0**-at for at in range(len(codes))])[0]
    return with_answers(notebook, answers)


def _ipynb(cells: list[Cell], email: str) -> str:
    saved: list[dict[str, object]] = [
        {
            "cell_type": cell.kind,
            "id": cell.id,
            "metadata": {},
            "source": cell.source.replace('email = ""', f'email = "{email}"'),
            **({"outputs": [], "execution_count": None} if cell.kind == "code" else {}),
        }
        for cell in cells
    ]
    return json.dumps(
        {"cells": saved, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1
    )
