"""Render the HTML templates."""

import functools
import re
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from svmlab.reports import wording

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).with_name("templates")
_BACKTICKS = re.compile(r"`([^`\n]+)`")


def render(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)


@functools.cache
def environment() -> "Environment":
    import jinja2  # here, so that a run that makes no page does not wait for it

    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(
        counted=wording.count,
        line=wording.line,
        message=wording.message,
        number=wording.number,
        passage=wording.passage,
        prose=_prose,
    )
    return made


def _prose(text: str) -> str:
    """The text escaped, with what stands between backticks set as code."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(escape(text))))
