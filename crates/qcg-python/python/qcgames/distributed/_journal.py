"""Finished answers on disk, as JSON lines that each have a ``key``."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from .._control import from_json

#: The 1 is the version of the keys.
_START = b'{"key": "py1-'


def key_of(question: Any) -> str:
    return "py1-" + hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()[:32]


def _is_final(line: dict[str, Any]) -> bool:
    return "error" not in line and line.get("outcome") != "unknown"


class Journal:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        self.answers: dict[str, dict[str, Any]] = {}
        with self._path.open("a+b") as file:
            file.seek(0)
            *lines, rest = file.read().split(b"\n")
            for number, line in enumerate(lines, 1):
                if line.strip():
                    self._read(line, number)
            # Only a write that was cut short leaves a line with no end. A power cut can leave zeros in it.
            begun = rest.rstrip(b"\0")
            if not (begun.startswith(_START) or _START.startswith(begun)):
                raise self._foreign(len(lines) + 1)
            file.truncate(file.tell() - len(rest))

    def _read(self, line: bytes, number: int) -> None:
        if not line.startswith(_START):
            raise self._foreign(number)
        try:
            answer = from_json(line)
        except ValueError:
            raise self._foreign(number) from None
        if _is_final(answer):
            self.answers[answer.pop("key")] = answer

    def _foreign(self, number: int) -> ValueError:
        return ValueError(f"{self._path}:{number}: this line is no answer that qcgames.distributed has kept")

    def add(self, answers: dict[str, dict[str, Any]]) -> None:
        lines = (json.dumps({"key": key} | it) + "\n" for key, it in answers.items() if _is_final(it))
        with self._path.open("ab") as file:
            file.write("".join(lines).encode())
            file.flush()
            os.fsync(file.fileno())
