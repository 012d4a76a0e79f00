"""Writing sets the same way in every process. Python's own order follows its hash seed."""

import json
import re
from collections.abc import Callable, Set
from typing import Any

_OPENING = "frozenset("
_TOKENS = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|frozenset\(|, |.""", re.DOTALL)


def _natural(text: str) -> tuple[list[tuple[int, str]], str]:
    """A key that puts 2 before 10."""
    return [(len(part) if place % 2 else 0, part) for place, part in enumerate(re.split(r"(\d+)", text))], text


def sorted_sets(text: str) -> str:
    """``text`` with the members of each ``frozenset({...})`` in it in order."""
    if _OPENING not in text:
        return text
    # Each open bracket, with the items that have been read inside it.
    opened = [("", [""])]
    for token in _TOKENS.findall(text):
        if token in (_OPENING, "(", "[", "{"):
            opened.append((token, [""]))
        elif token == ", ":
            opened[-1][1].append("")
        elif token in ")]}" and len(opened) > 1:
            bracket, items = opened.pop()
            if bracket == "{" and opened[-1][0] == _OPENING:
                items.sort(key=_natural)
            opened[-1][1][-1] += bracket + ", ".join(items) + token
        else:
            opened[-1][1][-1] += token
    return "".join(bracket + ", ".join(items) for bracket, items in opened)


def _follows_seed(text: str) -> bool:
    """Sets of numbers do not, and the keys of stored answers rest on the order that they have."""
    return re.search(r"[^\d\s(){},.-]", text.replace("frozenset", "")) is not None


def steady_repr(value: object) -> str:
    return sorted_sets(repr(value)) if _follows_seed(repr(value)) else repr(value)


def steady_list(members: Set[Any]) -> list[Any]:
    listed = list(members)
    return sorted(listed, key=lambda it: _natural(steady_repr(it))) if _follows_seed(repr(tuple(listed))) else listed


def with_sorted_sets(lines: str, is_label: Callable[[str], bool]) -> str:
    """JSON in which the sets are put in order in each string that then is a label."""

    def rewritten(string: re.Match[str]) -> str:
        text = sorted_sets(json.loads(string[0])) if _OPENING in string[0] else None
        return json.dumps(text) if text and is_label(text) else string[0]

    return re.sub(r'"(?:[^"\\\n]|\\.)*"', rewritten, lines) if _OPENING in lines else lines
