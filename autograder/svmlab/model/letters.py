"""Change the letters of multiple-choice options, in prose and in code.

`new` gives each option's new letter, by its letter in the master.
"""

import re

# An item of a list of options: its letter, and its text up to the end of the line. The whole match
# also has the indented lines that go on from there.
OPTION = re.compile(r"^[-*] +\*\*([a-z])\.\*\* +(.*)(?:\n +\S.*)*", re.MULTILINE)
_NAMED = r"(?:\*\*|[`(\"])?\b[a-z]\b(?:\.?\*\*|[`)\"])?"
# "option b", "options (a) and (c)" and "**b.**".
IN_PROSE = re.compile(rf"\b[Oo]ptions? {_NAMED}(?:(?:, | and | or ){_NAMED})*|\*\*[a-z]\.\*\*")
# The first argument of a reader is the name of an answer, which may look like letters.
STRING = re.compile(r"""#.*|(?P<name>\bcheck\.\w+\(\s*)?(["'])(?P<text>(?:\\.|(?!\2).)*)\2""")
BEFORE_TEXT = re.compile(r"\W*[a-z](?=[.):] )", re.IGNORECASE)  # as in "c. It stays"


def reletter_prose(text: str, new: dict[str, str]) -> str:
    return IN_PROSE.sub(lambda found: _swap(r"\b[a-z]\b", found[0], new), text)


def reletter_code(code: str, new: dict[str, str], keep: str = "") -> str:
    """Change the strings that hold letters, such as "(C)" and "acd", except the string `keep`."""
    one = f"[{''.join(new)}]"

    def changed(found: re.Match[str]) -> str:
        text = found["text"]
        if text is None or found["name"] or text == keep:
            return found[0]
        if re.fullmatch(rf"(?i)\W*(?:{one}+|{one}(?:\W+(?:and\W+)?{one})+)\W*", text):
            text = _swap(r"(?i)\band\b|[a-z]", text, new)
        elif start := BEFORE_TEXT.match(text):
            text = _swap(r"\w", start[0], new) + text[start.end() :]
        return found[2] + text + found[2]

    return STRING.sub(changed, code) if new else code


def _swap(pattern: str, text: str, new: dict[str, str]) -> str:
    both = new | {old.upper(): letter.upper() for old, letter in new.items()}
    return re.sub(pattern, lambda old: both.get(old[0], old[0]), text)
