"""A bare grid: each line is a row, and each symbol, word or decimal number in it is a lamp."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import filterfalse, groupby, pairwise

from ..errors import InvalidBoard, Reason, check_size, check_text, count_lamps

Lines = dict[int, str]  # each under its index, so that an error can point into a list

HOLE = "_"  # what the caller's symbol for a hole becomes in the rows of digits
DIGITS = frozenset("0123456789")
DARK = frozenset(".-·")
WORDS = {
    **dict.fromkeys(["off", "false", "no", "dark", "falsk"], "0"),
    **dict.fromkeys(["on", "true", "yes", "lit", "sand"], "1"),
}
BARS = "|│┃║"
CELL = re.compile(rf"[^\s,;{BARS}]+")
FIELD_END = re.compile(r"[,;\t]")  # as a spreadsheet saves it

# What editors and spreadsheets add or autocorrect. Unicode normalisation would do much the same,
# but it takes quadratic time on combining marks.
_TIDY: dict[int, str | None] = {
    **dict.fromkeys(map(ord, '"\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f')),
    **{full_width: chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)},
    **{ord("–"): "-", ord("−"): "-", ord("…"): "..."},
}
_PLAINLY_LIT = frozenset("#xX*🟨")  # even with no dark lamp to compare with
_NEVER_LIT = frozenset("_—○◯□◻⬜'")  # they may be dark, or a quote round the board
_FILLED = re.compile(r"[^\s,;]")
_NUMBER = re.compile(r"[-+]?[0-9](?:\.[0-9]{0,30})?(?:[eE][-+]?[0-9]{1,2})?")
_WITH_COMMA = r"-?[0-9](?:,[0-9]++)?(?:[eE][-+]?[0-9]++)?"
_DECIMAL_COMMAS = re.compile(
    rf"[\s;]*+(?:{_WITH_COMMA}(?: *+[;\t][\s;]*+{_WITH_COMMA})*+"  # 0,00;1;0,5
    r"|[0-9],0++(?: ++[0-9],0++)++)[\s;]*+"  # elsewhere, only zeros are beyond doubt
)
_MARKED = re.compile(  # a first cell, the gap after it, a second cell, and the gap after that
    r"\s*+(([^\s\d,;])\2*+|[0-9]++[.):]?)(\s++)([^\s,;]++)([\s,;]*+(?=\S))?"
)
_USE_DIGITS = "Write digits, with 0 for dark, or '.' for dark and one other symbol for lit."


def tidy(text: str) -> str:
    # Without its quotes, "0,00","1,00" would be four cells. "Unnamed: 0" is pandas' empty corner.
    return re.sub(r"(?m)^Unnamed: 0(?=[,;\t])", "", text.replace('","', ";").translate(_TIDY))


def split_rows(text: str) -> Lines:
    if "/" in text:
        lines = re.sub(r"(?<! ) *+/[ /]*+", "/", text).splitlines()
        # "01/10" over "11/00" is two boards, unless a slash joins the lines. So keep them apart.
        for index, (line, below) in enumerate(pairwise(lines)):
            if "/" in line and "/" in below and "/" not in line[-1] + below[0]:
                lines[index] += "\n"
        text = "\n".join(line.strip("/").replace("/", "\n") for line in lines)
    return dict(enumerate(text.splitlines()))


def read_grid(lines: Lines, *, is_list: bool, hole: str = "", by_cell: bool = False) -> list[str]:
    """The rows as digits. With `by_cell`, `0, 10` is two lamps, not three. Raises InvalidBoard."""
    check_text(lines=len(lines))
    filled = [index for index, line in lines.items() if _FILLED.search(line)]
    check_size(len(filled), 1)
    # An error gives a row's index in a list of strings, and its number on the board in a text.
    written = {index if is_list else row: lines[index] for row, index in enumerate(filled)}
    inner = [line for index, line in lines.items() if filled[0] <= index <= filled[-1]]
    _check_layout(written, inner)
    _check_no_markers(written, hole)
    if _has_decimal_commas(written, hole):
        inner, by_cell = [line.replace(",", ".") for line in inner], True
    spaced = _one_symbol_each(written, filter(_FILLED.search, inner), hole, by_cell)
    rows = {row: without_separators(line) for row, line in spaced.items()}
    symbols = frozenset("".join(rows.values())) - {hole}
    _check_strays(spaced, symbols)
    dark = symbols & DARK or symbols & {"⬛"} or symbols & {"0"}
    is_drawing = spaced is written and not dark
    _check_blanks(inner if len(rows) > 1 else list(lines.values()), bool(dark), is_drawing)
    _check_one_across([*filter(_FILLED.search, inner)], in_cells=spaced is not written)
    check_lengths(rows, written)
    _check_symbols(spaced, dark, symbols - dark, one_line=len(rows) == 1 and not is_list)
    digits = {symbol: "0" if symbol in dark else "1" for symbol in symbols - DIGITS}
    table = str.maketrans(digits | {hole: HOLE} if hole else digits)
    return [row.translate(table) for row in rows.values()]


def check_lengths(rows: Lines, written: Lines | None = None) -> None:
    top = min(rows)
    for row, lamps in rows.items():
        if len(lamps) != len(rows[top]):
            both = f"They read {quote(written[row])} and {quote(written[top])}. " if written else ""
            fault = f"has {count_lamps(len(lamps))}, but the first row has {len(rows[top])}. {both}"
            message = f"Row {row} {fault}Every row must be equally long; rows count from 0."
            line = written[row].strip() if written else None
            raise InvalidBoard(message, row, reason="uneven_rows", line=line)


def counts_up(cells: Sequence[object]) -> bool:
    """Whether these could be the numbers of rows or of columns."""
    return len(cells) > 1 and any(
        all(str(cell).rstrip(".):") == str(number) for number, cell in enumerate(cells, first))
        for first in (0, 1)
    )


def without_separators(line: str) -> str:
    return "".join(line.split()).replace(",", "").replace(";", "")


def value_of(cell: str) -> str | None:
    """The digit that a word or a number stands for, if it does."""
    if _NUMBER.fullmatch(cell):
        return str(int(number)) if (number := float(cell)) in range(10) else None
    return WORDS.get(cell.lower())


def quote(line: str) -> str:
    """The start of a line, with anything unprintable escaped."""
    line = line.strip()
    return repr(line if len(line) <= 40 else line[:40] + "…")


def refusal(reason: Reason, line: str, fault: str, row: int | None = None) -> InvalidBoard:
    """An error whose message is the line in quotes, and then its fault."""
    return InvalidBoard(f"{quote(line)} {fault}", row, reason=reason, line=line.strip())


def _check_layout(written: Lines, inner: list[str]) -> None:
    """Each line must be one row and nothing more, and all of them one board."""
    for row, line in written.items():
        if "|" in line:
            fault = "has a '|', which some put between rows and others between cells."
            raise refusal("unreadable", line, f"{fault} Put '/' between rows.", row)
        if "/" in line or len(line.strip().splitlines()) > 1:
            fault = "holds several rows. Give a string for each row, or one for the whole board."
            raise refusal("unreadable", line, fault, row)
    runs = groupby(inner, lambda line: not _FILLED.search(line))
    if len(tall := [block for blank, [*block] in runs if not blank and len(block) > 1]) > 1:
        fault = "seems to start a second board. Give one board alone."
        raise refusal("several_boards", tall[1][0], fault)


def _check_one_across(lines: list[str], in_cells: bool) -> None:
    """Boards that stand side by side have a gap between them, wider than those between lamps."""
    slack = any(word in lines[0].lower() for word in WORDS)  # "on" may be padded to match "off"
    places = None
    for line in lines:
        line = line.replace(", ", ",").replace("; ", ";").replace("\t", "    ")
        gaps = [*map(len, (CELL if in_cells else _FILLED).split(line)[1:-1])]
        usual = max(1, min(gaps, default=1)) + slack
        wide = {place for place, gap in enumerate(gaps) if gap > usual}
        if not (places := wide if places is None else places & wide) or len(lines) == 1:
            return
    fault = "seems to hold boards side by side. Give one alone, or space all lamps alike."
    raise refusal("several_boards", lines[0], fault)


def _check_no_markers(written: Lines, hole: str) -> None:
    """Bullets, or numbers before the rows, would pass for lamps."""
    top, *others = written.values()
    if others and (first := _marker(top)).strip(hole):
        markers = [_marker(line) for line in written.values()]
        if counts_up(markers) or ({*markers} == {first} and first[0] not in DIGITS):
            fault = f"starts with {quote(first)}, which may only mark the row. Take such marks away"
            raise refusal("unclear_line", top, f"{fault}, or space all lamps alike.", min(written))


def _marker(line: str) -> str:
    """The first cell, if it stands apart from the others, as in "# .#.", "- 0,1" or "1. 0 1"."""
    if not (match := _MARKED.match(line)):
        return ""
    first, _, gap, second, next_gap = match.groups()
    is_apart = not next_gap.startswith(gap) if next_gap else len(second) > len(first)
    is_ordinal = first[0] in DIGITS and first[-1] not in DIGITS and first[-1] not in second
    return first if is_apart or is_ordinal else ""


def _has_decimal_commas(lines: Lines, hole: str) -> bool:
    numbers = [line.replace(hole or "0", "0") for line in lines.values()]
    has_two = (len(CELL.findall(line.replace(",", "."))) > 1 for line in numbers)
    return all(map(_DECIMAL_COMMAS.fullmatch, numbers)) and any(has_two)


def _one_symbol_each(written: Lines, lines: Iterable[str], hole: str, by_cell: bool) -> Lines:
    """If the lamps are words or decimal numbers, write each as its digit."""
    cells = dict(zip(written, map(CELL.findall, lines), strict=True))
    separated = {cell for row in cells.values() if len(row) > 1 for cell in row if len(cell) > 1}
    # "1." and "-1" may as well be a lit lamp and a dark one.
    numbers = (c for c in separated if _NUMBER.fullmatch(c) and c.strip("1.-") and hole not in [*c])
    if not ((separated and by_cell) or any(numbers) or WORDS.keys() & map(str.lower, separated)):
        return written
    digits = {hole: hole}
    for row in sorted(cells, key=lambda row: len(cells[row]) == 1):  # a lone "010" may be fine
        for cell in filterfalse(digits.__contains__, cells[row]):
            if (digit := value_of(cell)) is None:
                fault = "a lamp is a whole number from 0 to 9, or a word such as on or off."
                raise refusal("unreadable", written[row], f"holds {quote(cell)}, but {fault}", row)
            digits[cell] = digit
    return {row: " ".join(map(digits.__getitem__, cells[row])) for row in cells}


def _check_strays(lines: Lines, symbols: frozenset[str]) -> None:
    """A grid is all digits, or has two symbols. Otherwise the rarer ones are at fault."""
    if len(symbols) <= 2 or symbols <= DIGITS:
        return
    counts = Counter("".join(line[:200] for line in lines.values()))
    common = frozenset(sorted(symbols, key=lambda symbol: (-counts[symbol], symbol))[:2])
    strays = symbols - (DIGITS if DIGITS & common else common)
    row, line = next(item for item in lines.items() if not strays.isdisjoint(item[1]))
    stray = next(symbol for symbol in line if symbol in strays)
    fault = f"holds {stray!r}, but a board has only digits or only two symbols. {_USE_DIGITS}"
    raise refusal("unclear_symbols", line, fault, row)


def _check_blanks(lines: list[str], has_dark: bool, is_drawing: bool) -> None:
    """Dark lamps that are left blank would vanish among the separators."""
    if any(map(FIELD_END.search, lines)):
        has_blanks = _has_empty_fields(lines, has_dark)
    else:
        has_blanks = is_drawing and _is_drawn_with_spaces(lines)
    if has_blanks:
        line = max(filter(CELL.search, lines), key=lambda x: len(x) - len(without_separators(x)))
        fault = "is in a board with gaps that may be lamps left blank. Write 0 for each dark lamp"
        raise refusal("blank_cells", line, f"{fault}, or '.' in a drawing.")


def _has_empty_fields(lines: list[str], has_dark: bool) -> bool:
    # Each line's shape has # for a filled field and . for an empty one: "1,,1" is "#.#".
    shapes = {"".join("#" if f.strip() else "." for f in FIELD_END.split(line)) for line in lines}
    rows = {shape for shape in shapes if "#" in shape}
    before_a_lamp = any("." in row.strip(".") for row in rows) or any(
        line.lstrip().startswith((",", ";")) for line in lines
    )
    moving = len(rows) > 1 and len(set(map(len, rows))) == 1
    if has_dark:  # so blanks are more likely a margin
        return moving and (before_a_lamp or len({row.count("#") for row in rows}) > 1)
    return before_a_lamp or moving or bool(shapes - rows - {"."})


def _is_drawn_with_spaces(lines: list[str]) -> bool:
    """Whether lit lamps stand in different places from row to row, as in "# #" over " ##"."""
    shapes = {re.sub(r"\S", "#", line.rstrip("\r\n")) for line in lines} - {""}
    lined_up = len(shapes) > 1 and len(set(map(len, shapes))) == 1
    uneven = len({shape.strip() for shape in shapes} - {""}) > 1 and " " in "".join(shapes)
    # Digits are seldom a drawing, so there it takes both signs.
    return (lined_up and uneven) if DIGITS.intersection(lines[0]) else (lined_up or uneven)


def _check_symbols(lines: Lines, dark: frozenset[str], lit: frozenset[str], one_line: bool) -> None:
    """It must be beyond doubt which symbol is dark, and that no two of them are one number."""
    if not dark | lit <= DIGITS and not _is_clear(dark, lit):
        first, last = min(dark | lit), max(dark | lit)
        doubt = f"holds {last!r}, and beside {first!r} either could be dark."
        doubt = f"holds only {last!r}, which could be dark or lit." if first == last else doubt
        line = next(line for line in lines.values() if last in line)
        raise refusal("unclear_symbols", line, f"{doubt} {_USE_DIGITS}")
    cells = {row: CELL.findall(line) for row, line in lines.items()}
    # Lamps may stand in groups, as in "010 111", where these are unlikely to be numbers.
    in_groups = one_line or (lit.isdisjoint("23456789") and not _are_columns(lines, cells))
    for row, line in lines.items():
        for cell in cells[row]:
            if cell in ("-1", "1.") or (not in_groups and len(cell) > 1 and len(cells[row]) > 1):
                fault = f"holds {quote(cell)}, which could be one lamp or several."
                cure = "Write each lamp as one digit, and separate all the lamps or none."
                raise refusal("unclear_symbols", line, f"{fault} {cure}", row)


def _are_columns(lines: Lines, cells: dict[int, list[str]]) -> bool:
    """Whether this is a sheet of whole numbers, such as "0,100" or the padded "00,01"."""
    numbers = set().union(*cells.values())
    is_sheet = FIELD_END.search(lines[min(lines)].strip()) and len({*map(len, cells.values())}) == 1
    are_no_groups = numbers & {"0", "1"} or numbers <= {"00", "01"}
    return bool(is_sheet and are_no_groups and "".join(numbers).isdigit())


def _is_clear(dark: frozenset[str], lit: frozenset[str]) -> bool:
    if len(dark) > 1 or len(lit) > 1 or dark == {"0"}:
        return False
    if not dark:
        return lit <= _PLAINLY_LIT
    # The categories are those of control characters, combining marks, and digits.
    return lit <= {"1"} or not any(
        unicodedata.category(symbol)[0] in "CM" or symbol.isdigit() or symbol in _NEVER_LIT
        for symbol in lit
    )
