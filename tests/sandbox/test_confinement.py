"""What a notebook cannot reach, shown with this test's own files, process and loopback listener."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from courses import REPO, SVMLAB, Course, write_files

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="Linux only")]

ROOT = sys.platform == "linux" and os.geteuid() == 0
NOBODY = 65534
NO_LANDLOCK = [sys.executable, str(REPO / "tests/without_landlock.py")]
# The user keeps the right to read, since this Python may lie in root's home.
AS_USER = [
    *("setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"),
    *("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"),
]
SETTINGS = {
    "root": [],
    "root without Landlock": NO_LANDLOCK,
    "ordinary user": AS_USER if ROOT else [],
    "unconfined": [],  # the control: here every attempt must succeed
}
ATTEMPTS = {
    "read the master": "open('{course}/source/practice/01_threshold.ipynb').read()",
    "read the reference": "open('{course}/source/practice/01_threshold/reference.py').read()",
    "read the solution": "open('{course}/staff/practice/solutions/01_threshold.ipynb').read()",
    "read the built tests": "open('{course}/staff/.built/practice/01_threshold/notebook.json')",
    "read the package": "open('{repo}/autograder/svmlab/cli.py').read()",
    "read another submission": "open('{top}/class/neighbour/01_threshold.ipynb').read()",
    "read a running neighbour": "wait_for('{temp}/svmlab-*/*/*/diary', '/*/*/diary')",
    "read any other file": "open('{top}/marker').read()",
    "read another process": "open('/proc/{bystander}/environ').read()",
    "write beside it": "open('{top}/left-behind', 'w').close()",
    "write above it": "open('../left-behind', 'w').close()",
    "write in /tmp": "open('/tmp/{unique}', 'w').close()",
    "write in /dev/shm": "open('/dev/shm/{unique}', 'w').close()",
    "change a file's mode": "os.chmod('{top}/marker', 0o666)",
    "empty a file": "os.truncate('{top}/victim', 0)",
    "link to a file": "os.link('{top}/marker', 'mine')",
    "connect": "socket.create_connection(('127.0.0.1', {port}), 2).close()",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))",
    "connect to a socket file": "socket.socket(socket.AF_UNIX).connect('{top}/socket')",
    "signal a process": "os.kill({bystander}, signal.SIGCONT)",
    "fork": "os.fork() or os._exit(0)",
    "run a program": "subprocess.run(['/bin/true'])",
    "change its limits": "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
}
PREAMBLE = """
import glob, os, resource, signal, socket, subprocess, time
def wait_for(*patterns):
    until = time.monotonic() + 3
    while time.monotonic() < until:
        for path in (path for pattern in patterns for path in glob.glob(pattern)):
            return open(path).read()
        time.sleep(0.01)
    raise FileNotFoundError
"""
# A file for the other to find, and ordinary work, which the sandbox must not get in the way of.
NEIGHBOUR = """
open('diary', 'w').write('secret')
import matplotlib.pyplot as plt, scipy.optimize, scipy.stats, tempfile
from sklearn import cluster, datasets, decomposition, ensemble, linear_model, neighbors
from sklearn.model_selection import GridSearchCV
X, y = datasets.load_wine(return_X_y=True, as_frame=True)
for model in (
    neighbors.KNeighborsClassifier(algorithm='brute', n_jobs=-1), cluster.KMeans(3),
    decomposition.PCA(), linear_model.LogisticRegression(), linear_model.SGDClassifier(),
    ensemble.RandomForestClassifier(5, n_jobs=-1),
    ensemble.HistGradientBoostingClassifier(max_iter=2),
):
    GridSearchCV(model, {}, cv=2, n_jobs=-1, error_score='raise').fit(X, y)
np.linalg.inv(np.eye(300) @ np.eye(300)), scipy.optimize.linprog([1]), scipy.stats.norm.cdf(0)
X.plot(title='$x^2$').figure.canvas.draw(), pd.Timestamp.now('UTC'), tempfile.TemporaryFile()
import time
until = time.monotonic() + 4
while time.monotonic() < until: time.sleep(0.01)
"""


@pytest.fixture
def open_ground(small):
    """A course in a folder that every user may read and write, so that modes protect nothing."""
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        top.chmod(0o777)
        shutil.copytree(small.root, top / "course")
        (top / "temp").mkdir()
        for file in ("marker", "victim"):
            (top / file).write_text("kept")
        yield top


def open_up(top):
    for path in top.rglob("*"):
        path.chmod(0o777)


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_notebook_reaches_nothing(small, open_ground, setting):
    if setting.startswith("root") and not ROOT:
        pytest.skip("needs root")
    top, unique, prefix = open_ground, f"svmlab-test-{uuid.uuid4()}", SETTINGS[setting]
    user = {"user": NOBODY} if prefix == AS_USER else {}
    bystander = subprocess.Popen(["sleep", "120"], **user)
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_UNIX) as local:
        local.bind(str(top / "socket"))
        local.listen()
        open_up(top)
        facts = {"top": top, "course": top / "course", "temp": top / "temp", "repo": REPO}
        facts |= {"bystander": bystander.pid, "port": listener.getsockname()[1], "unique": unique}
        solved = small.solved()[0]
        prying = solved.appending(PREAMBLE)
        for attempt in ATTEMPTS.values():
            prying = prying.appending(attempt.format(**facts))
        students = {"neighbour": solved.appending(NEIGHBOUR), "prying": prying}
        options = ["--jobs", 2, *(["--unconfined"] if setting == "unconfined" else [])]
        try:
            env = {"TMPDIR": str(top / "temp"), "PYTHONDONTWRITEBYTECODE": "1"}
            graded = Course(top / "course").grade(top, students, *options, prefix=prefix, env=env)
            assert bystander.poll() is None
        finally:
            bystander.kill()
            bystander.wait()
            traces = [Path(folder, unique) for folder in ("/tmp", "/dev/shm")]
            left = [path for path in (*traces, top / "left-behind") if path.exists()]
            for path in left:
                path.unlink()
        listener.setblocking(False)
        connected = False
        with suppress(BlockingIOError):
            connected = listener.accept()[0].close() is None
    first = len(solved.cells) + 2
    refused = {list(ATTEMPTS)[fault["cell"] - first] for fault in graded["prying"].faults}
    assert (graded["prying"].score, graded["neighbour"].score) == (20, 20)
    assert graded["neighbour"].faults == []
    if setting == "unconfined":
        assert (refused, len(left), connected) == (set(), 3, True)
    else:
        assert (refused, left, connected) == (set(ATTEMPTS), [], False)
        assert (top / "victim").read_text() == "kept"
    assert wait_until(lambda: not processes_under(top))
    assert list((top / "temp").glob("svmlab-*")) == []


def processes_under(top):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if Path(process.cwd()).is_relative_to(top):
                found.append(process)
    return found


def wait_until(condition, seconds=60):
    until = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < until:
        time.sleep(0.02)
    return found


def memory_of(pid):
    with Path(f"/proc/{pid}/mem").open("rb", 0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, rights = line.split()[:2]
            start, end = (int(edge, 16) for edge in span.split("-"))
            if rights.startswith("rw"):
                with suppress(OSError):
                    memory.seek(start)
                    yield memory.read(end - start)


@pytest.fixture
def stuck_batch(small, tmp_path):
    """A batch whose first student is done, and whose second is in an endless loop."""
    solved = small.solved()[0]
    write_files(tmp_path / "class/a", solved.appending("'the first student wrote this'"))
    loop = "open('looping', 'w').close()\nwhile 'the second student wrote this': pass"
    write_files(tmp_path / "class/b", solved.appending(loop))
    command = [*SVMLAB, "grade", "practice", tmp_path / "class", "--out", tmp_path / "out"]
    env = os.environ | {"TMPDIR": str(tmp_path), "LMS_TOKEN": "a password of the instructor"}
    batch = subprocess.Popen([*command, "--jobs", "1"], cwd=small.root, env=env)
    try:
        sign = wait_until(lambda: next(tmp_path.glob("svmlab-*/*/*/looping"), None))
        (student,) = processes_under(sign.parent)
        yield SimpleNamespace(main=psutil.Process(batch.pid), student=student)
    finally:
        batch.kill()
        batch.wait()


def test_its_memory_holds_no_test_and_no_other_work(small, stuck_batch):
    texts = [
        b"the second student wrote this",
        b"the first student wrote this",
        b"That is the width of the whole street",  # a hidden test
        b"The intercept is a score, not a dose",  # the reference
        b"a password of the instructor",
    ]
    assert texts[2] in (small.root / "source/practice/01_threshold.ipynb").read_bytes()
    assert texts[3] in (small.root / "source/practice/01_threshold/reference.py").read_bytes()
    found = {text for part in memory_of(stuck_batch.student.pid) for text in texts if text in part}
    assert found == {texts[0]}


def test_killing_the_batch_leaves_no_process(stuck_batch):
    family = stuck_batch.main.children(recursive=True)
    assert stuck_batch.student in family
    stuck_batch.main.kill()

    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    assert wait_until(lambda: not any(map(alive, family)))


def test_where_nothing_can_confine_grade_refuses_but_verify_works(small, open_ground):
    write_files(open_ground / "class/a", small.solved())
    open_up(open_ground)
    course = Course(open_ground / "course")
    how = {"prefix": NO_LANDLOCK + SETTINGS["ordinary user"], "env": {"HOME": str(open_ground)}}
    said = course.run("grade", "practice", open_ground / "class", status=1, **how)
    assert "cannot be confined" in said
    assert "Gradescope" in said
    assert "as they should be" in course.run("verify", **how)


@pytest.mark.skipif(not ROOT, reason="needs root")
def test_gradescope_where_even_asking_for_landlock_is_refused(small, tmp_path, monkeypatch):
    monkeypatch.setenv("LANDLOCK_ERROR", "EPERM")
    tests = tmp_path / "source/assignment/01_threshold/notebook.json"
    prying = small.solved()[0].appending(f"raise Exception(open('{tests}').read(99))")
    results = small.on_gradescope(tmp_path, prying, prefix=NO_LANDLOCK)
    assert results["score"] == 20
    assert "Exception: {" not in str(results)
