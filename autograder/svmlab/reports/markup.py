"""Render Markdown and its mathematics as HTML that runs no script and fetches nothing."""

import base64
import functools
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from svmlab.model.assignment import Notebook, Question
from svmlab.model.saved_notebook import PICTURE_TYPES

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LONGEST_FORMULA = 2_000
_KEPT_PICTURE = re.compile(r"attachment:([0-9a-f]{24}\.\w+)")
_INLINE_PICTURE = re.compile(rf"data:({'|'.join(PICTURE_TYPES)});base64,[\w+/=]+")
# Other ways to write a picture or a formula, outside code.
_OTHER_SPELLING = re.compile(
    r"(?P<ticks>`{1,3})[^`]+(?P=ticks)"
    r"""|<img\b[^<>]*?\bsrc=["'](?P<picture>(?:attachment|data):[^"'<>]*)["'][^<>]*>"""
    r"|\\{1,2}\((?P<inline>.{1,500}?)\\{1,2}\)|\\{1,2}\[(?P<block>.{1,500}?)\\{1,2}\]",
    re.DOTALL,
)
# What a question's cells say besides the question: the heading and the points.
_NOT_THE_QUESTION = re.compile(r"\A\s*#+ .*|^_Points:_.*", re.MULTILINE)
_MATHML_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mfrac", "msqrt", "mroot"),
    *("mtable", "mtr", "mtd", "menclose"),
}
_MATHML_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent", "width"),
    *("linethickness", "columnalign", "movablelimits", "lspace", "rspace", "minsize", "maxsize"),
}


def markdown(text: str, pictures: Mapping[str, str] | None = None) -> str:
    """Render anyone's Markdown. HTML in it is shown as text. `pictures` gives data URLs."""
    text = _OTHER_SPELLING.sub(_respelled, text)
    return Markup(_parser().render(text, {"pictures": pictures or {}}))


def _respelled(found: re.Match[str]) -> str:
    forms = {"picture": "![]({})", "inline": "${}$", "block": "$${}$$"}
    name = found.lastgroup or ""
    return forms[name].format(found[name].strip()) if name in forms else found[0]


def answer_html(text: str, folder: Path | None) -> str:
    """Render a written answer, with the pictures that were kept in the student's folder."""
    pictures, kinds = {}, {suffix: kind for kind, suffix in PICTURE_TYPES.items()}
    for found in _KEPT_PICTURE.finditer(text):
        if folder and (path := folder / found[1]).suffix in kinds and path.is_file():
            data = base64.b64encode(path.read_bytes()).decode()
            pictures[found[0]] = f"data:{kinds[path.suffix]};base64,{data}"
    return markdown(text, pictures)


def question_text(notebook: Notebook, question: Question) -> str:
    """The question as it was released, in Markdown."""
    cells = enumerate(notebook.cells[: question.last_cell + 1])
    asked = (
        cell.source
        for at, cell in cells
        if at >= question.first_cell and cell.kind == "markdown" and at not in question.answer_cells
    )
    return _NOT_THE_QUESTION.sub("", without_comments("\n\n".join(asked))).strip()


def without_comments(text: str) -> str:
    """Remove otter's markers."""
    return re.sub(r"<!-- (BEGIN|END) \w+ -->", "", text)


def question_html(notebook: Notebook, question: Question) -> str:
    return markdown_once(question_text(notebook, question))


# For the course's own text, which is the same on every student's page.
markdown_once = functools.lru_cache(maxsize=500)(markdown)


@functools.cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    parser.use(amsmath_plugin)
    for rule in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(rule, _formula)
    parser.add_render_rule("image", _picture)
    parser.add_render_rule("link_open", _link)
    return parser


def _formula(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    import nh3
    from latex2mathml.converter import convert

    source, inline = tokens[at].content, tokens[at].type == "math_inline"
    try:
        if len(source) <= _LONGEST_FORMULA:
            mathml = convert(source, display="inline" if inline else "block")
            # The converter passes on what stands in \text{} and \href{}, tags included.
            return nh3.clean(mathml, tags=_MATHML_TAGS, attributes={"*": _MATHML_ATTRIBUTES})
    except Exception:  # the converter has a kind of error for each slip in LaTeX
        pass
    return f"<code>{escape(source)}</code>"


def _picture(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    address, described = tokens[at].attrGet("src"), escape(tokens[at].content)
    source = env["pictures"].get(address, address)
    if _INLINE_PICTURE.fullmatch(source):
        return f'<img src="{source}" alt="{described}">'
    return f"<i>[A picture that is not in the notebook: {escape(address[:100])}]</i>"


def _link(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    address = tokens[at].attrGet("href")
    if not address.startswith(("https://", "http://")):
        return "<a>"
    return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">'
