"""A student in JupyterLab, in a real browser, with one released file and no svmlab."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from courses import Notebook

pytestmark = [pytest.mark.slow, pytest.mark.browser]

# An import of svmlab fails, and svmkit can come only from the notebook.
WITHOUT_SVMLAB = """
import sys
sys.path[:] = [folder for folder in sys.path if not folder.endswith("autograder")]
sys.modules["svmlab"] = None
"""
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',
    "apputils-extension/notification": '{"fetchNews": "false"}',
}
ANSWERS = {
    "edge_not_cured = ...": "edge_not_cured, edge_cured = sorted(doses)[8:10]",
    "after_the_typo = ...": "after_the_typo = 'C'",
}


@pytest.fixture
def lab(small, tmp_path):
    """The address of a JupyterLab whose folder holds the released notebook alone."""
    (tmp_path / "work").mkdir()
    shutil.copy(small.root / "release/practice/01_threshold.ipynb", tmp_path / "work/mine.ipynb")
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_SVMLAB)
    for name, text in SETTINGS.items():
        path = tmp_path / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(text)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    env = {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path)}
    env["JUPYTER_CONFIG_DIR"] = str(tmp_path / "config")
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"]
    options += ["--IdentityProvider.token=test", "--LabApp.extension_manager=readonly"]
    options += [
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    server = subprocess.Popen(command, cwd=tmp_path / "work", env=os.environ | env)
    try:
        while server.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/lab/tree/mine.ipynb?token=test"
    finally:
        server.terminate()
        server.wait()


def test_open_answer_check_slide_finish_and_be_graded(lab, chromium, small, tmp_path):
    page = chromium
    page.set_default_timeout(90_000)
    expect.set_options(timeout=90_000)

    def cell(text):
        return page.locator(".jp-CodeCell").filter(has_text=text).first

    def retype(text, source):
        cell(text).locator(".cm-content").fill(source)

    def menu(name, item):
        page.get_by_role("menuitem", name=name, exact=True).click()
        page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    page.goto(lab)
    expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()
    page.screenshot(path=tmp_path / "opened.png")
    assert cell("Set-up: run this cell first").bounding_box()["height"] < 60

    menu("Run", "Run All Cells")
    expect(cell("grader.finish()")).to_contain_text("with 8 still open")
    expect(cell('grader.check("outlier")')).to_contain_text("Not attempted")
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

    retype('email = ""', "email = 'ada@example.edu'; lesson = start(email)")
    for placeholder, answer in ANSWERS.items():
        retype(placeholder, answer)
    retype("margin = ...", "threshold = np.median(doses); margin = 9")
    menu("File", "Save Notebook")
    while "np.median" not in (tmp_path / "work/mine.ipynb").read_text():
        time.sleep(0.1)
    menu("Run", "Run All Cells")
    expect(cell("grader.finish()")).to_contain_text("with 6 still open")
    expect(cell("grader.finish()")).to_contain_text("ada@example.edu")
    page.screenshot(path=tmp_path / "finished.png")
    expect(cell('grader.check("closest_doses")')).to_contain_text("Checks passed")
    expect(cell('grader.check("threshold_by_hand")')).to_contain_text("the median dose")

    explorer = cell("lesson.explore_street()")
    before = explorer.locator("img").get_attribute("src")
    explorer.locator(".noUi-target").last.click(position={"x": 5, "y": 2})
    expect(explorer.locator("img")).not_to_have_attribute("src", before)
    page.screenshot(path=tmp_path / "slid.png")

    saved = Notebook(tmp_path / "work/mine.ipynb")
    graded = small.grade(tmp_path, {"ada": saved})["ada"]
    assert (graded.score, graded.row["status"], graded.faults) == (3, "graded", [])
