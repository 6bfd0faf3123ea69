"""What every step does with a line: tidy it, split it, and quote it in a refusal."""

import re
from typing import TypeAlias

# Each line under its number, which for a list of strings is its index in that list.
Lines: TypeAlias = dict[int, str]

FIELD_END = re.compile(r"[,;\t]")  # as a spreadsheet saves it
CELL = re.compile(r"[^\s,;|]+")
WORD = re.compile(r"[^\W\d_]+")
_QUOTED_LENGTH = 40

# What editors and spreadsheets add or autocorrect. Unicode normalisation would do much the same,
# but it takes quadratic time on combining marks.
_TIDY: dict[int, str | None] = {
    **dict.fromkeys(map(ord, "\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f")),
    **{full_width: chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)},
    ord("–"): "-",
    ord("−"): "-",
    ord("…"): "...",
}


def tidy(text: str) -> str:
    """The text as it was typed, without double quotes."""
    return text.replace('"', "").translate(_TIDY)


def split_rows(text: str) -> list[str]:
    if "/" in text:
        text = "\n".join(part.strip(" ") for part in text.split("/"))
    return [line for line in text.splitlines() if line]


def without_separators(line: str) -> str:
    return "".join(line.split()).replace(",", "").replace(";", "")


def cells_in(line: str) -> list[str]:
    return CELL.findall(line)


def quote(line: str) -> str:
    """The start of a line, with anything unprintable escaped."""
    line = line.strip()
    return repr(line if len(line) <= _QUOTED_LENGTH else line[:_QUOTED_LENGTH] + "…")
