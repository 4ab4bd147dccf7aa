"""What other systems do differently, as far as it can be tried on Linux."""

import pytest

from courses import python_path

pytestmark = pytest.mark.slow

NOT_LINUX = """
import sys
for module in ("landlockpy", "pyseccomp", "svmlab.sandbox.confine", "svmlab.sandbox.syscalls"):
    sys.modules[module] = None
from svmlab.sandbox import policy
policy.ON_LINUX = False
"""


def test_build_works_and_grade_refuses_without_linux(editable, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NOT_LINUX)
    elsewhere = {"PYTHONPATH": python_path(tmp_path)}
    next(editable.root.glob("staff/.built/*/*/proved")).unlink()
    assert "20 points" in editable.run("build", env=elsewhere)
    arguments = ["grade", "practice", "staff/practice/solutions"]
    said = editable.run(*arguments, status=1, env=elsewhere)
    assert "not Linux" in said
    assert "Dockerfile" in said
    assert "mean 20," in editable.run(*arguments, "--unconfined", env=elsewhere)


def test_grading_where_psutil_cannot_read_the_bytes_written_as_under_gvisor(small, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import psutil\npsutil.Process.io_counters = lambda self: int('no such field')"
    )
    slow = small.solved()[0].appending("import time\ntime.sleep(0.3)")
    graded = small.grade(tmp_path, {"ada": slow}, env={"PYTHONPATH": python_path(tmp_path)})
    assert graded["ada"].score == 20
