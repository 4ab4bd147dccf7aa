"""An ordinary otter master, as a course that has never seen svmlab would have it."""

import base64

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from courses import Course, write_files

CONFIG = """# ASSIGNMENT CONFIG
files: [data/points.csv, helpers.py]
autograder_files: [truth.csv]
generate: {seed: 7, pdf: true}
export_cell: {pdf: false}
"""
SUPPLIED = """import numpy as np
import pandas as pd
from sklearn.svm import SVC
import helpers
points = pd.read_csv("data/points.csv")
def is_near(a, b):
    return abs(a - b) < 1e-6"""
FILES = {
    "data/points.csv": "x,y\n0,0\n1,0\n3,1\n4,1\n",
    "truth.csv": "y\n0\n1\n",
    "helpers.py": "def twice(n):\n    return 2 * n\n",
}
PICTURE = base64.b64encode(b"\x89PNG a plot").decode()
PLOT = {"output_type": "display_data", "metadata": {}, "data": {"image/png": PICTURE}}


def shows(source, output=""):
    result = new_output("execute_result", {"text/plain": output}, execution_count=1)
    return new_code_cell(source, outputs=[result] if output else [])


def question(header, text, solution, *tests):
    def block(kind, *cells):
        return [new_raw_cell(f"# BEGIN {kind}"), *cells, new_raw_cell(f"# END {kind}")]

    return [
        new_raw_cell(f"# BEGIN QUESTION\n{header}"),
        new_markdown_cell(text),
        *block("SOLUTION", solution),
        *(block("TESTS", *tests) if tests else []),
        new_raw_cell("# END QUESTION"),
    ]


def cells():
    return [
        new_raw_cell(CONFIG),
        new_markdown_cell("# Homework"),
        new_code_cell(SUPPLIED),
        *question(
            "name: q1\npoints: 4",
            "**Question 1.** Fit `model`, and give its `width`.",
            new_code_cell(
                "model = SVC(kernel='linear', C=9).fit(points[['x']].values, points.y) # SOLUTION\n"
                "width = 2 / abs(model.coef_[0, 0]) # SOLUTION"
            ),
            shows("isinstance(model, SVC)", "True"),
            shows("# HIDDEN\nis_near(width, helpers.twice(1))", "True"),
            shows(
                "# HIDDEN\nassert (model.predict([[1], [3]]) == pd.read_csv('truth.csv').y).all()"
            ),
            shows("# HIDDEN\nnp.isclose(width, 2)", "True"),
        ),
        *question(
            "name: q2\npoints: 2",
            "**Question 2.** Write the class `Counter`, and make one called `counter`.",
            new_code_cell(
                "class Counter:\n    n = 0\n    def add(self):\n        self.n += 1 # SOLUTION\n"
                "    def apply(self, f):\n        return f(self.n)\ncounter = Counter()"
            ),
            shows("counter.add()\ncounter.n", "1"),
            shows("# HIDDEN\ncounter.add()\ncounter.apply(lambda n: abs(-n))", "2"),
        ),
        *question(
            "name: q3\npoints: 3\nall_or_nothing: true",
            "**Question 3.** Draw three uniform numbers as `draws`.",
            new_code_cell("draws = np.random.rand(3) # SOLUTION"),
            shows("len(draws)", "3"),
            shows("# HIDDEN\nround(draws[0], 4)", "0.0763"),
        ),
        *question(
            "name: q4\nmanual: true\npoints: 2",
            "**Question 4.** Plot the points.",
            new_code_cell("points.plot.scatter('x', 'y'); # SOLUTION"),
        ),
        *question("name: q5\nmanual: true", "**Question 5.** Why?", new_markdown_cell("Because.")),
    ]


def make_course(root, master=None):
    notebook = nbformat.v4.new_notebook(cells=master or cells())
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "3", "language": "python"}
    files = FILES | {"hw.ipynb": nbformat.writes(notebook)}
    write_files(root / "source/hw", {name: text.encode() for name, text in files.items()})
    return Course(root)
