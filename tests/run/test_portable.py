"""What a Mac or Windows does differently, as far as it can be tried on Linux."""

import pytest

pytestmark = pytest.mark.slow

NOT_LINUX = """
import sys
sys.modules.update(dict.fromkeys(["landlockpy", "pyseccomp", "svmlab.run.confine", "svmlab.run.syscalls"]))

class Elsewhere:
    platform = "darwin"
    def __getattr__(self, name): return getattr(sys, name)

def only_svmlab_is_told(frame, event, argument):
    if frame.f_globals.get("__name__", "").startswith("svmlab.") and "sys" in frame.f_globals:
        frame.f_globals["sys"] = Elsewhere()

sys.settrace(only_svmlab_is_told)
"""


def test_build_works_and_grade_refuses_without_linux(editable, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NOT_LINUX)
    elsewhere = {"PYTHONPATH": str(tmp_path)}
    next(editable.root.glob("staff/.built/*/*/proved")).unlink()
    assert "20 points" in editable.run("build", env=elsewhere)
    arguments = ["grade", "practice", "staff/practice/solutions"]
    assert "not Linux" in editable.run(*arguments, status=1, env=elsewhere)
    assert "20" in editable.run(*arguments, "--unconfined", env=elsewhere)
