"""Serve the review page on the loopback interface, behind a secret address."""

import gc
import logging
import os
import secrets
import signal
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

import msgspec
from flask import Flask, abort, redirect, request
from waitress.server import create_server
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from svmlab.errors import UsageError
from svmlab.review.marking import Marking
from svmlab.review.views import views

HOST = "127.0.0.1"
LARGEST_REQUEST = 100_000  # bytes; a comment of about 15,000 words
IDLE_SECONDS = 5  # this long after a change, the folder's files are brought up to date
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; "
        "img-src data:; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # the address is the secret
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(folder: Path, on_change: Callable[[], None] = lambda: None) -> Flask:
    """Make the application. Every page lies under `config["BASE"]`, which holds the token."""
    # Not in a cookie, which a browser would also send to other people's ports on this machine.
    base = f"/{secrets.token_urlsafe(24)}/"
    app = Flask(__name__, static_url_path=f"{base}static")
    app.config.update(
        BASE=base, TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=LARGEST_REQUEST
    )
    app.extensions["marking"] = Marking(folder)
    app.register_blueprint(views, url_prefix=base)
    # Other users can read a browser's command line, so the address given there works only once.
    tickets = [secrets.token_urlsafe(24)]
    app.config["ONCE"] = f"/open/{tickets[0]}"

    @app.get(app.config["ONCE"])
    def open_once() -> Response:
        if not tickets:
            abort(403)
        tickets.clear()
        return redirect(base)

    @app.after_request
    def finish(response: Response) -> Response:
        if request.method == "POST" and response.status_code == 200:
            on_change()
        response.headers.update(HEADERS)
        return response

    def explain(error: Exception) -> Response:
        said, status = str(error), 400
        if isinstance(error, HTTPException):
            said, status = error.description or "", error.code or 400
            if not request.path.startswith(base):
                said, status = "Open the whole address that `svmlab review` printed.", 403
        return Response(said, status, mimetype="text/plain")

    for kind in (UsageError, OSError, msgspec.DecodeError, HTTPException):
        app.register_error_handler(kind, explain)
    return app


class Updates:
    """Runs `svmlab review --update` when the markers pause: apart, so that it delays no save."""

    def __init__(self, folder: Path) -> None:
        self._command = [sys.executable, "-m", "svmlab", "review", str(folder), "--update"]
        self._timer = threading.Timer(0, lambda: None)

    def soon(self) -> None:
        self.cancel()
        quietly = {"stdout": subprocess.DEVNULL, "start_new_session": True}
        self._timer = threading.Timer(IDLE_SECONDS, subprocess.run, [self._command], quietly)
        self._timer.start()

    def cancel(self) -> None:
        self._timer.cancel()


def serve(folder: Path, port: int) -> None:
    """Serve until Ctrl+C."""
    gc.set_threshold(100_000)  # or reading a large class is spent in searches for garbage
    updates = Updates(folder)
    app = create_app(folder, updates.soon)
    # One thread: requests take turns, so the marks in memory need no lock.
    server = create_server(app, host=HOST, port=port, threads=1)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    address = f"http://{HOST}:{server.effective_port}"  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"Open {address}{app.config['BASE']}")
    print("Every change is saved at once. Press Ctrl+C here when you have finished.", flush=True)
    if sys.stdout.isatty() and (
        sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    ):
        threading.Thread(
            target=webbrowser.open, args=[address + app.config["ONCE"]], daemon=True
        ).start()
    try:
        server.run()  # it returns at Ctrl+C
    finally:
        updates.cancel()
