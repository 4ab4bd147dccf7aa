"""The pinned versions of the grading environment, from the course's environment.yml."""

import re
from typing import NamedTuple

from svmlab.course import Course, template
from svmlab.errors import UsageError

FILE_NAME = "environment.yml"
# A line with a comment, such as "# classroom", does not match.
PIN = re.compile(r"^ *- ([\w-]+)==?(\d[\w.]*)(;[^#\n]*)? *$", re.MULTILINE)
BOOTSTRAP = re.compile(r"py-rattler==[\w.]+")


class Pins(NamedTuple):
    python: str
    requirements: str  # in pip's format
    bootstrap: str  # what setup.sh fetches that Python with


def read_pins(course: Course) -> Pins:
    path = course.root / FILE_NAME
    text = (path if path.exists() else template(FILE_NAME)).read_text(encoding="utf-8-sig")
    pins = {name: number + marker for name, number, marker in PIN.findall(text)}
    bootstrap = BOOTSTRAP.search(text)
    if "python" not in pins or not bootstrap:
        raise UsageError(f"{path} must pin python and py-rattler, as `svmlab init` wrote it.")
    python = pins.pop("python")
    return Pins(python, "".join(f"{name}=={pin}\n" for name, pin in pins.items()), bootstrap[0])
