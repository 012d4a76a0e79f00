"""Finished answers on disk, as JSON lines that each have a ``key``."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from .. import _native
from .._control import from_json


def key_of(question: Any) -> str:
    return "py1-" + hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()[:32]


def _is_final(line: dict[str, Any]) -> bool:
    return "error" not in line and line.get("outcome") != "unknown"


class Journal:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        with self._path.open("a+b") as file:
            file.seek(0)
            try:
                stored, kept_bytes, is_unended = _native.read_journal(file.read())
            except ValueError as error:
                raise ValueError(f"{self._path}:{error}") from None
            file.truncate(kept_bytes)
            file.write(b"\n" * is_unended)
        lines = (from_json(text) for text in stored)
        self.answers: dict[str, dict[str, Any]] = {it.pop("key"): it for it in lines if _is_final(it)}

    def add(self, answers: dict[str, dict[str, Any]]) -> None:
        lines = (json.dumps({"key": key} | it) + "\n" for key, it in answers.items() if _is_final(it))
        with self._path.open("ab") as file:
            file.write("".join(lines).encode())
            file.flush()
            os.fsync(file.fileno())
