"""What stands round a grid: a program's brackets, a table's bars, a fence, a size and titles.

A line is set aside by its looks, never by its meaning. Once the board is known, each such line is
checked for being a part of the puzzle after all.
"""

import re
from contextlib import suppress
from itertools import filterfalse, pairwise
from typing import NamedTuple

from ..errors import InvalidBoard, check_size, check_text
from . import grid
from .grid import CELL, DIGITS, FIELD_END, Lines, counts_up, read_grid, refusal, tidy, value_of

Titles = list[str]
_EXCEL_HEADER = re.compile(r"\A\s*+sep=.(?=[\r\n])")
_FILE_NAME = re.compile(r".*\w\.(?![xXoO]++\Z)[A-Za-z][A-Za-z0-9]{1,6}")
_LABEL = re.compile(r"[^\W\d][\w ]*+[=:](?=[^\r\n]*+\Z)")  # "Board:" in "Board: 01/10"
_IN_QUOTES = re.compile(r"(`++(?![A-Za-z].*\n)|['\u2018\u201c])([^`']+)(?:\1|[\u2019\u201d])")
_FENCE = re.compile(r"\s*+(?:```++|~~~++) ?(?:[A-Za-z][\w+-]*+)?\s*+")  # ```text
_WRAPPED = re.compile(r"(?s)```[^`]++```|```\r?\n.*\n```|~~~++\s[^~]+\n *~~~++|(['`])[^'`\n]++\1")
_WORD = re.compile(r"[^\W\d_]+")
_SIDE = r"([1-9][0-9]{0,3})"
_SIZE = re.compile(rf"(?<![0-9]){_SIDE} ?(?:[xX×*]|by|\]\[) ?{_SIDE}(?![0-9])")  # 3x3, or [3][3]
_SIZE_LINE = re.compile(rf"\s*+(?i:size\W*+|n ?= ?)?{_SIDE}(?:[\s,;]++{_SIDE})?[\s,;]*+")  # 3 3


class Known(NamedTuple):
    """What the caller says of a board, beside its text."""

    states: int = len(DIGITS)
    size: tuple[int, int] | None = None
    hole: str = ""  # the symbol that marks a place with no lamp


class Found(NamedTuple):
    rows: list[str]
    shows_row_ends: bool = False  # as a list of rows does, even if it has only one
    ignored: tuple[str, ...] = ()  # the lines of words or column numbers that were dropped

    @property
    def is_one_line(self) -> bool:
        """Whether the lamps are a single row or column, which could be a board of any size."""
        return 1 in (len(self.rows), len(self.rows[0])) and not self.shows_row_ends


def find(source: str | list[str], known: Known, *, one_line: bool = False) -> Found:
    """The board in a text, or in a string for each row. With `one_line`, one line will do."""
    text, is_list = source if isinstance(source, str) else "\n".join(source), type(source) is list
    rows = [*source] if is_list else text.rstrip("\n").split("/" if "/" in text else "\n")
    lamps = "".join(rows) if len(set(map(len, rows))) == 1 and not known.hole else ""
    found = Found(rows, is_list)  # most often they are digits, with nothing to tidy
    if not (lamps.isascii() and lamps.isdigit()) or (found.is_one_line and lamps[0] > "1"):
        found = _find(text, rows if is_list else None, known)
    height, width = len(found.rows), len(found.rows[0])
    if found.is_one_line and not one_line:
        kind, groups = "row" if height == 1 else "column", CELL.findall(text)
        are_rows = 1 < len(groups) < width and {*map(len, groups)} == {width / len(groups)}
        example = grid.quote("/".join(groups) if are_rows else "010/111/010")
        fault = f"has a single {kind}, so where the rows end is unclear. Put '/' or a line end"
        cure = f"between rows, as in {example}. Write a true one-{kind} board as a list of lists."
        raise refusal("single_line", text, f"{fault} {cure}")
    check_size(height, width)
    return found


def _find(text: str, strings: list[str] | None, known: Known) -> Found:
    check_text(characters=len(text), lines=0 if "[" in text else text.count("\n"))  # JSON has more
    tidied = _EXCEL_HEADER.sub("", tidy(text))
    lines = dict(enumerate(map(tidy, strings))) if strings else grid.split_rows(tidied)
    if found := _read_bare(tidied, lines, bool(strings), known):
        return found
    if len(strings or ()) < 2 and (found := _read_literal(text, known.hole)):
        found = found._replace(shows_row_ends=True) if strings else found
    elif strings:
        found = _read_rows(*_split_titles(lines, known.hole), True, known)
    found = found or _read_titled(tidied, known)
    written = {tidy(line).strip(): line.strip() for line in text.lstrip("\ufeff").splitlines()}
    return found._replace(ignored=tuple(written.get(line, line) for line in found.ignored))


def _read_bare(text: str, lines: Lines, is_list: bool, known: Known) -> Found | None:
    """None if the lines are no grid of digits or of two symbols, though they may hold one."""
    symbols, top = set(grid.without_separators(text)) - {"/", known.hole}, _first_row(lines).strip()
    is_table = "/" not in text and counts_up(CELL.findall(top))
    if (len(symbols) <= 2 or symbols <= DIGITS) and not is_table and not _is_wrapped(text):
        with suppress(InvalidBoard):
            found = Found(rows := read_grid(lines, is_list=is_list, hole=known.hole), is_list)
            # A size passes for a row as "3x3" if x marks holes, and as "3" above a single column.
            is_size = _SIZE.fullmatch(top) and _fits(top, len(rows) - 1, len(rows[0]))
            is_column = found.is_one_line and top in DIGITS and known.size != (len(rows), 1)
            return None if is_size or is_column else found
    return None


def _is_wrapped(text: str) -> bool:
    """Whether the text has a fence or quotes round it, which could pass for lit lamps."""
    ticks = {line for line in text.splitlines() if "`" in line} if "```" in text else ()
    return bool(_WRAPPED.fullmatch(text.strip()) or (ticks and all(map(_FENCE.fullmatch, ticks))))


# A board as a program writes it: `[[0, 1], [1, 0]]`, `{"01", "10"}` or `b = [0 1; 1 0]`.

_OPEN, _INSIDE, _CLOSE = r"[\[{(]", r"[^\[\]{}()]*+", r"[\]})]"
_LIST = re.compile(rf"{_OPEN}({_INSIDE}){_CLOSE}")
_LIST_OF_LISTS = re.compile(  # an inner list may have a name before it, as in `vec![0, 1]`
    rf"{_OPEN}(?:[\s,;]*+(?:[A-Za-z][\w.!]*+)?{_OPEN}{_INSIDE}{_CLOSE})++[\s,;]*+{_CLOSE}"
)
_STRINGS = re.compile(r"(?:[\s,;]*+'[^']*+')++[\s,;]*+")
_NUMPY_SCALAR = re.compile(r"np\.(?:(?:u?int|float)[0-9]+\(([^()]{1,40})\)|(True|False)_)")
_QUOTES = str.maketrans('"\u2018\u2019\u201c\u201d', "'''''")
# Only what cannot change a list may touch it: a name, a call that makes an array, and its keywords.
_BEFORE = re.compile(
    r"[{\s`']*+(?P<name>[^\W\d][\w\s<>\[\];*&':.]*?(?:=|:(?!:)|<-))?\s*+"
    r"(?:(?:\w++\.)*+(?:(?:as)?array|matrix|tensor|board|gf)\(\s*+|vec!|new \w++[][]*+\s*+)?['`]*+",
    re.IGNORECASE,
)
_AFTER = re.compile(rf"(?:[\s,;`]|{_CLOSE}|(?:dtype|device|order)=[\w.:'<]++)*+")
_CODE = re.compile(r"[\[{]|=\s*+[^\s=]")


def _read_literal(text: str, hole: str) -> Found | None:
    """None if the text holds no list of rows or of lamps."""
    if not _LIST.search(text):
        return None
    text = _NUMPY_SCALAR.sub(r"\1\2", tidy(text.translate(_QUOTES)))
    literal = max(_LIST_OF_LISTS.finditer(text), key=lambda match: len(match[0]), default=None)
    rows = _LIST.findall(literal[0], 1) if literal else []
    # One list in another is a board of one row, but `array([...])` is only a call.
    is_nested = literal is not None and (len(rows) > 1 or literal[0].count(literal[0][0]) == 2)
    if literal is None or not is_nested:
        literal = max(_LIST.finditer(text), key=lambda match: len(match[0]))
        rows = _rows_of_one_list(literal[1])
        is_alone = _AFTER.fullmatch(text, literal.end()) and "\n" not in text.strip()
        is_lamps = rows and not any(_has_words(row.replace("'", ""), hole) for row in rows)
        if not is_lamps or (len(rows) == 1 and not is_alone):
            return None
    name, around = _around_literal(text[: literal.start()], text[literal.end() :], hole)
    lines = dict(enumerate(" ".join(row.replace("'", "").split()) for row in rows))
    if "" in lines.values():
        raise refusal("unreadable", literal[0], "has a row with no lamps.")
    board = read_grid(lines, is_list=is_nested, hole=hole, by_cell=True)
    _check_dropped([*around, name], lines, board, hole)
    return Found(board, is_nested, _with_words(around))


def _rows_of_one_list(inside: str) -> list[str]:
    if _STRINGS.fullmatch(inside):
        strings = inside.split("'")[1::2]
        return strings if max(map(len, strings)) > 1 else [inside]
    return [row for row in inside.replace(";", "\n").splitlines() if row.strip()]


def _around_literal(before: str, after: str, hole: str) -> tuple[str, list[str]]:
    """The list's name, and the lines above and below it."""
    above, _, start = before.rpartition("\n")
    opening = _BEFORE.fullmatch(start) if len(start) <= 200 else None
    if opening is None:
        raise refusal("unclear_line", start, "before a list may change it. Give one board alone.")
    if start.endswith("'"):  # any other quote after a list transposes it, in MATLAB
        after = after.removeprefix("'")
    below = _AFTER.sub("", after, count=1)
    if below and "\n" not in after.removesuffix(below) and not below.startswith(("#", "//", "%")):
        line = after.partition("\n")[0]
        raise refusal("unclear_line", line, "follows the board. Give the board alone.")
    lines = [line for line in f"{above}\n{below}".splitlines() if line.strip("{} \t")]
    check_text(lines=len(lines))
    for line in filterfalse(_SIZE_LINE.fullmatch, lines):
        if not _is_title(line, hole) or _CODE.search(line):
            _check_no_rule(line)
            raise refusal("unclear_line", line, "stands beside a list. Give one board alone.")
    return (opening["name"] or "").replace(";", " "), lines


# Rows on lines of their own, perhaps in a table or a fence, with titles above and notes below.

_BAR = re.compile(f"[{grid.BARS}]")
_RULING = re.compile(  # |---|, +-+-+ or ├─┤, but not the dark lamps of │-│-│
    r"(?=.*?(?:(?![│┃║])[|─-╿]|\+-[-+]|--\+|===))[-=+|:\s─-╿]++"
)
_RULER = re.compile(r"[-=+:|\s,;─-╿]*+")  # among numbered rows, it cannot be dark lamps
_NUMBER_END = rf" *+[{grid.BARS}]|[ ;\t]|,(?!.*[;\t])"  # but not a decimal comma
_ROW = re.compile(rf"[ {grid.BARS}]*+([0-9]++)({_NUMBER_END}) *+(.*[^ {grid.BARS}]).*")
_FLIP_ID = re.compile(r"[0-9][cr]?(?::|%3A)[0-9a-f]{4,}+(?:,|%2C)[0-9a-f]")
_UNDERLINE = re.compile(r"\s*+([-=_~])\1++\s*+")
_NUMBERED = re.compile(r"\s*+(?:(?:#|No) ?[0-9]++|[^\W\d_][0-9]?)\s*+")  # "#1", "B" or "Q2"
_COLUMN_NAMES = re.compile(r"(?=.*[0-9])(?:[\s,;|]*+[^\W\d_][0-9]*+\b){2,}+[\s,;|]*+")  # c0,c1
_SHORT_NAMES = re.compile(r"(?:\s*+\w[0-9]*+\b)++\s*+|\t.*")  # "  A B", "  c0 c1", or after a tab
_WORDLESS = re.compile(r"(?!\s*+(?:```|~~~|\Z))[\W\d]++")  # but neither blank nor a fence
_TOKEN = re.compile(rf"[^\s,;/{grid.BARS}'\[\]{{}}()]+")
_SIZE_FIRST = re.compile(r"([0-9]++(?:(?: ++| ?[xX×] ?)[0-9]++)?)[ :]++(\D++)")  # 2 2 .# #.


def _read_titled(text: str, known: Known) -> Found:
    if _FILE_NAME.fullmatch(text.strip()):
        raise refusal("file_name", text, "looks like the name of a file. Give what is in the file.")
    text = text.replace("\\r", "\r").replace("\\n", "\n")
    if label := "/" in text and _LABEL.match(text.strip()):  # a whole board may stand on its line
        text = text.strip()[label.end() :]
    if quoted := _IN_QUOTES.fullmatch(text.strip()):
        text = quoted[2]
    if (sized := _SIZE_FIRST.fullmatch(text.strip())) and not _has_words(sized[2], known.hole):
        text = f"{sized[1]}\n{sized[2]}"
    lines, above, below = _split_titles(dict(enumerate(text.splitlines())), known.hole)
    below += [label[0]] if label else []
    return _read_rows(grid.split_rows("\n".join(lines.values())), above, below, False, known)


def _split_titles(lines: Lines, hole: str) -> tuple[Lines, Titles, Titles]:
    """The board's lines, and those above and below them."""
    texts = list(lines.values())
    check_text(lines=len(pieces := re.split(r"[\n/']", "\n".join(texts))))
    _check_no_letters(pieces, hole)
    is_row = [not _is_title(line, hole, over) for over, line in pairwise(["", *texts])]
    if not any(is_row):
        if not (words := next(filter(CELL.search, reversed(texts)), "")):
            return lines, [], []
        if _FLIP_ID.search(words):
            raise refusal("bad_flip_id", words, "holds a Flip game ID. Give it or its link alone.")
        fault = "is not a row of lamps, such as '010' or '.#.'. Take away words beside the lamps."
        raise refusal("unreadable", words, fault)
    start, end = is_row.index(True), len(texts) - is_row[::-1].index(True)
    # What touches the board and has no words may be dark lamps: "|-|-|" below it, or ",," above.
    while end < len(texts) and _WORDLESS.fullmatch(texts[end].replace(hole or "0", "0")):
        end += 1
    while start and not grid.without_separators(texts[start - 1]):
        start -= 1
    return dict(list(lines.items())[start:end]), texts[:start], texts[end:]


def _check_no_letters(lines: list[str], hole: str) -> None:
    """Rows of two letters, as in "WBW" over "BBB", would pass for titles."""
    rows = [" ".join(cells).lstrip("0123456789 ") for cells in map(CELL.findall, lines) if cells]
    pairs = [f"{row} {below}" for row, below in pairwise(rows) if len(row) == len(below) > 1]
    for both in pairs if len(rows) > 2 else pairs + [row for row in rows if len(row) > 5]:
        letters = set(both) - {" ", hole}
        if len(letters) == 2 and "".join(letters).isalpha() and _has_words(both, hole):
            read_grid({0: both}, is_list=False, hole=hole)  # which says that either could be dark


def _is_title(line: str, hole: str, over: str = "") -> bool:
    """Whether the line looks like no row of any board, or underlines the title `over` it."""
    underlines = _UNDERLINE.fullmatch(line) and _has_words(over, hole)
    is_name = _NUMBERED.fullmatch(line) and hole not in set(line)
    is_frame = not CELL.search(line) or _FENCE.fullmatch(line) or _RULING.fullmatch(line)
    is_label = is_name or _SIZE.fullmatch(line.strip(" \t,;:()#")) or _has_words(line, hole)
    return bool(is_frame or is_label or (underlines and not _SIZE_LINE.fullmatch(over)))


def _has_words(line: str, hole: str) -> bool:
    """Whether the line has letters that are neither a drawing nor lamps such as `on` and `1e0`."""
    cells = set(_TOKEN.findall(re.sub(r"\A[\s|]*+[0-9]{2,}+\b", "", line))) - {hole}  # "10,on,off"
    are_lamps = all(map(value_of, cells)) and not line.strip().isalpha()  # "Dark" is a title
    if are_lamps or _FENCE.fullmatch(line) or _SIZE.fullmatch(line.strip()):
        return False
    letters = set("".join(_WORD.findall(line)).lower()) - {hole.lower()}
    if len(letters) > 1 and letters != {"o", "x"}:
        return True
    # So few letters are a drawing, except in the likes of "b =" and "c0,c1,c2".
    return bool((letters and re.search("[:=]", line)) or _COLUMN_NAMES.fullmatch(line))


def _read_rows(lines: Lines, above: Titles, below: Titles, is_list: bool, known: Known) -> Found:
    hole, top = known.hole, _first_row(lines)
    lines = {index: _without_brackets(line) for index, line in lines.items()}
    filled = [index for index, line in lines.items() if CELL.search(line)]
    for row, index in enumerate(filled):
        if lines[index].strip().startswith("```") or _has_words(lines[index], hole):
            fault = "is not a row of lamps. Mend it, or give one board alone."
            raise refusal("unclear_line", lines[index], fault, index if is_list else row)
    if _starts_with_size([lines[index] for index in filled], hole):
        above = [*above, lines.pop(filled.pop(0))]
    size, header = _stated_size(above + below), list[str]()
    *_, title = titles = ["", *filterfalse(_RULER.fullmatch, above)]
    is_row = _LIST.search(top) or (FIELD_END.search(title) and _column_names(title, top))
    if numbered := _without_numbers(lines, title, known.states):
        (lines, header), above = numbered, titles
    elif filled[1:] and not is_row and _heads_table([lines[i] for i in filled], size, known):
        header = [lines.pop(filled[0]).strip()]
    lines = _without_bars(lines)
    rows = read_grid(lines, is_list=is_list, hole=hole)
    _check_header([] if numbered else above, lines, rows)
    has_ends = is_list and (len(rows) > 1 or not any(map(str.strip, above + below)))
    if size and 1 in (len(rows), len(rows[0])) and size[0] * size[1] == len(lamps := "".join(rows)):
        is_turned = {*map(len, CELL.findall(_first_row(lines)))} == {size[0]}  # 3 2 .#. ##.
        cols = len(rows[0]) if 1 in size else size[0] if is_turned else size[1]
        rows, has_ends = [lamps[at : at + cols] for at in range(0, len(lamps), cols)], True
    _check_dropped(above + below, lines, rows, hole)
    return Found(rows, has_ends, (*_with_words(above), *header, *_with_words(below)))


def _without_brackets(line: str) -> str:
    """A row that was printed as a list or a string of its own."""
    item = line.strip().rstrip(",;")
    row = _LIST.fullmatch(item) or re.fullmatch(r"'([0-9 ]+)'", item)
    return row[1].replace("'", "") if row and CELL.search(row[1]) else line


def _starts_with_size(lines: list[str], hole: str) -> bool:
    """Whether the first line is a size such as `3 3`, and could not be a row of digits."""
    if len(lines) < 2 or not _SIZE_LINE.fullmatch(lines[0]):
        return False
    (rows, cols), numbers = _sizes(lines[0])[0], CELL.findall(lines[0])
    digits, height = "".join(numbers), sum(not _is_ruling(line) for line in lines[1:])
    below = "".join(value_of(cell) or cell for cell in CELL.findall(lines[1]))
    is_filled = 1 in (height, len(below)) and rows * cols == height * len(below) > 2
    is_as_long = len(digits) == len(below) and len(numbers) in (1, len(digits))
    if is_filled or counts_up(numbers) or (is_as_long and {*DIGITS, hole}.issuperset(below)):
        return is_filled
    # Or else it is a row that lost a lamp, or the numbers of the columns.
    return (str(height) in numbers and height > 1) or (max(digits) > "1" and not counts_up(digits))


def _heads_table(lines: list[str], size: tuple[int, int] | None, known: Known) -> bool:
    """Whether the first line only numbers the columns, as pandas saves a table."""
    top, *rows = map(str.strip, lines)
    names, sizes = _column_names(top, rows[0]), [size, size[::-1]] if size else [known.size]
    # Between spaces the numbers are more likely lamps, unless they stand over a square.
    is_table = FIELD_END.search(top) or (" " in top and len(rows) == len(names) > 2)
    if not (is_table and counts_up(names)) or (len(lines), len(names)) in [(2, 2), *sizes]:
        return False
    may_be_row = names[-1] in map(str, range(known.states)) and DIGITS & set(rows[0])
    if may_be_row and (len(rows), len(names)) not in sizes:
        fault = "could be a row, or the numbers of the columns. Take it away, or if it is a row,"
        cure = f"write the size, {len(lines)}x{len(names)}, on a line above it."
        raise refusal("unclear_line", top, f"{fault} {cure}")
    return True


def _without_numbers(lines: Lines, title: str, states: int) -> tuple[Lines, list[str]] | None:
    """If the rows are numbered: the rows alone, and the line that numbers the columns, if any."""
    rows = {index: line for index, line in lines.items() if not _RULER.fullmatch(line)}
    top, second, *_ = *rows.values(), "", ""
    header = [rows.pop(min(rows)).strip()] if counts_up(_names_past_corner(top, second)) else []
    found = {index: row for index, line in rows.items() if (row := _ROW.fullmatch(line))}
    if len(found) < len(rows) or not counts_up([row[1] for row in found.values()]):
        return None
    (_, gap, first), names = found[min(found)].groups(), _names_past_corner(title, top)
    # Unless they are too high, the numbers could be lamps in "0 | 1 | 0" and under "  My board".
    is_apart = _BAR.search(gap) and not (
        re.search(rf"[{grid.BARS}]|^.[,;]?$", first) or value_of(first)
    )
    is_headed = header or (names and (names != title.split() or _SHORT_NAMES.fullmatch(title)))
    is_too_high = (names or _BAR.search(gap)) and int(found[max(found)][1]) >= states
    padding = "  ++" if header or names else r"\Z"  # columns are as wide as their names
    lamps = {index: _BAR.sub(";", re.sub(padding, " ", row[3])) for index, row in found.items()}
    return (lamps, header) if is_apart or is_headed or is_too_high else None


def _names_past_corner(header: str, line: str) -> list[str]:
    """The names of the columns, if the line is a numbered row and its number has none."""
    row, start = _ROW.fullmatch(line), CELL.search(header)
    names = _column_names(header, row[3]) if row else []
    is_trimmed = len(names) > 2 and counts_up(names)  # a paste often loses its first spaces
    return names if row and start and (start.start() >= row.end(1) or is_trimmed) else []


def _column_names(header: str, row: str) -> list[str]:
    """The header's cells, if there is one for each of the row's cells, decimals or symbols."""
    cells = FIELD_END.split(header) if FIELD_END.search(header) else CELL.findall(header)
    names = [*filter(None, map(str.strip, header if header.strip().isdigit() else cells))]
    ways = CELL.findall(row), CELL.findall(row.replace(",", ".")), "".join(CELL.findall(row))
    return names if len(names) > 1 and len(names) in map(len, ways) else []


def _without_bars(lines: Lines) -> Lines:
    """If the lines are a table, its rows with semicolons between the cells."""
    filled = [line for line in lines.values() if grid.without_separators(line)]
    rows = [line for line in filled if not _is_ruling(line)]
    if len(rows) < 2 or not all(map(_BAR.search, rows)):
        return lines
    if re.fullmatch(r"[|:\s]*+-[-|:\s]*+", filled[1]):
        fault = "is a table's header, but could be a row of lamps. Leave the header empty, or take"
        raise refusal("unclear_line", filled[0], f"{fault} away the dashes if it is a row.")
    return {index: _table_row(line) for index, line in lines.items() if not _is_ruling(line)}


def _is_ruling(line: str) -> bool:
    """Inside a table, a ruling has runs of dashes. Single ones between bars are dark lamps."""
    return bool(_RULING.fullmatch(line) and (re.search("--|==|:|─", line) or not _BAR.search(line)))


def _table_row(line: str) -> str:
    cells = [cell.strip() for cell in _BAR.split(line.strip())]
    cells = cells[not cells[0] : len(cells) - (not cells[-1])]  # the outer bars are optional
    if "" in cells:
        raise refusal("blank_cells", line, "has a cell left blank. Write 0 for a dark lamp.")
    for cell in cells:
        if len(cells) > 1 and len(cell) > 1 and not value_of(cell.replace(",", ".")):
            raise refusal("unreadable", line, f"has {grid.quote(cell)} for one lamp of a table.")
    return ";".join(cells)


# Whether a line that was set aside belongs to the puzzle after all.

_RULE = re.compile(
    r"""\b(?:wrap|toggles|goal|states|holes) ['*`\s]*+ [:=]
    | \bpattern ['*`\s]*+ [:=] \s*+ \S             # "Pattern:" alone is a title
    | \A(?:wrap|states) [\s,;]++ (?:[0-9]|true\b)  # in the cells of a spreadsheet""",
    re.IGNORECASE | re.VERBOSE,
)
_NAMED_SIDE = re.compile(r"\b(row|col)(?:umn)?s'?\s*+[:=]\s*+([0-9]{1,4})\b", re.I | re.ASCII)
# A date, a time and an ellipsis are no lamps, however many digits or dots they have.
_NO_LAMPS = re.compile(r"[0-9]{2,4}(?:[-/.:][0-9]{2,4}){2}|(?<=[^\W\dxXoO])\.\.\.")
_DECIMAL = re.compile(r"(?<![\w.])[0-9]\.(?!\.)[0-9]*+(?:[eE][-+]?[0-9]++)?")
_PIECE = re.compile(rf"[^\W\d_]+|[^\s,;{grid.BARS}]")  # a word, or any one symbol
_LIKE_ROWS = re.compile(
    r"[.#]{2}/[.#]{2}|[01]{3}/[01]{3}|[-.]/$"  # rows with slashes between them
    r"|#[A-ZÆ/0]{3,9}[!?]|#N/A|#I/T|Err:[0-9]"  # what a spreadsheet shows for a broken cell
)


def _with_words(dropped: Titles) -> tuple[str, ...]:
    """The lines that a user is told of. A ruling, a fence or a size says nothing new."""
    lines = [line.strip() for line in dropped if _WORD.search(line)]
    return tuple(line for line in lines if not (_FENCE.fullmatch(line) or _SIZE.fullmatch(line)))


def _check_dropped(dropped: list[str], lines: Lines, rows: list[str], hole: str) -> None:
    height, width, board = len(rows), len(rows[0]), "\n".join(lines.values())
    spelling = _WORD if grid.WORDS.keys() & CELL.findall(board.lower()) else _DECIMAL
    lamps = _lamps_of_one_more_row(_in_digits(board, spelling), hole)
    for line in filter(None, map(str.strip, dropped)):
        _check_no_rule(line)
        if not _fits(line, height, width):
            fault = f"is neither a row of this board nor its size, {height}×{width}."
            raise refusal("wrong_size", line, fault)
        if _SIZE_LINE.fullmatch(line) or _SIZE.fullmatch(line):
            may_be_row = len(line) == width and hole in set(line)
        else:
            plain = _in_digits(_NO_LAMPS.sub("word", _NAMED_SIDE.sub("word", line)), spelling)
            is_damaged = _is_damaged_row(_in_digits(line, spelling), _first_row(lines))
            may_be_row = is_damaged or _holds_row(plain, lamps, width)
        if may_be_row:
            fault = "could be a title or hold a row. Take it away, or leave only a row of lamps."
            raise refusal("unclear_line", line, fault)


def _check_no_rule(line: str) -> None:
    if _RULE.search(line):
        raise refusal("rule_in_text", line, "sets a rule. Give the rules apart from the board.")


def _sizes(line: str) -> list[tuple[int, int]]:
    whole = _SIZE_LINE.fullmatch(line)
    return [(int(a), int(b or a)) for a, b in ([whole.groups()] if whole else _SIZE.findall(line))]


def _stated_size(lines: list[str]) -> tuple[int, int] | None:
    if len(named := dict(_NAMED_SIDE.findall("\n".join(lines).lower()))) == 2:
        return int(named["row"]), int(named["col"])
    return next((size for line in lines for size in _sizes(line)), None)


def _fits(line: str, height: int, width: int) -> bool:
    """Whether every size that the line states is the board's, in either order unless named."""
    sides = {"row": height, "col": width}
    named = (int(side) == sides[name] for name, side in _NAMED_SIDE.findall(line.lower()))
    return all(named) and all({*size} == {height, width} for size in _sizes(line))


def _in_digits(text: str, spelling: re.Pattern[str]) -> str:
    return spelling.sub(lambda lamp: value_of(lamp[0]) or lamp[0], text)


def _lamps_of_one_more_row(board: str, hole: str) -> set[str]:
    """The board's own symbols, and those that it may lack by chance."""
    lamps = {*grid.without_separators(board), *hole}
    if digits := lamps & DIGITS:  # but "Level 345" is no row of a board of 0 and 1
        return lamps | (DIGITS if max(digits) > "1" else {*"012"})
    if lamps & {"⬛", "🟨"}:
        return lamps | {"⬛", "🟨"}
    return lamps if (lamps - {hole}) & grid.DARK else lamps | grid.DARK


def _holds_row(line: str, lamps: set[str], width: int) -> bool:
    cells = CELL.findall(line)
    parts = cells if len(cells) > 1 else list("".join(cells))
    count = sum(part in lamps for part in parts)
    # What stands between the words and other symbols: "011" in "Top: 0 1 1".
    in_runs = lamps | DIGITS if lamps & DIGITS else lamps
    runs = "".join(p if in_runs.issuperset(p) else " " for p in _PIECE.findall(line)).split(" ")
    is_mistyped = {*"oOxXIl", *lamps}.issuperset(parts) or (count and not _WORD.search(line))
    return bool(
        2 * count > len(parts)  # 0 1 error
        or any(len(run) == width and lamps.issuperset(run) for run in runs)  # Top: 011
        or (len(runs[0]) > width and len({*runs[0]} - DIGITS) > 1)  # .#.. What now?
        or (len(parts) == width and is_mistyped)  # lOl
        or any(len(c) == width and {*c} > lamps and len({*c}) == 2 for c in cells)  # Top: #..
        or _LIKE_ROWS.search(line)
    )


def _is_damaged_row(line: str, first_row: str) -> bool:
    """Whether the line has a cell for each column, and they are no names: lamps, or repeats."""
    split = FIELD_END.split if FIELD_END.search(first_row.strip()) else str.split
    cells, columns = ([c.strip() for c in split(x) if c.strip()] for x in (line, first_row))
    if not len(cells) == len(columns) > 1 or line.endswith(":") or not _WORD.search(line):
        return False
    are_lamps = [cell in ("0", "1") for cell in cells]
    return len(set(cells)) < len(cells) or are_lamps[0] or 2 * sum(are_lamps) >= len(cells)


def _check_header(above: list[str], lines: Lines, rows: list[str]) -> None:
    """Column names may show that a column is blank, or that it numbers the rows."""
    header = next((line for line in reversed(above) if _WORD.search(line)), "")
    first_row, names, width = _first_row(lines), len(CELL.findall(header)), len(rows[0])
    if names > width and len(FIELD_END.split(first_row)) == len(FIELD_END.split(header)) == names:
        raise refusal("blank_cells", header, "has a column left blank. Write 0 for a dark lamp.")
    has_blank_corner = names == width - 1 and not header.lstrip("|")[:1].isalpha()
    # Two rows count 0, 1 too often by chance, unless the column is named as programs name it.
    is_index = len(rows) > 2 or re.match(r"(?i)[|\s]*+(?:#|(?:row|id|index)\b)", header)
    is_numbered = counts_up([row[0] for row in rows]) and len(CELL.findall(first_row)) > 1
    if header and is_numbered and (has_blank_corner or (names == width and is_index)):
        fault = "heads a first column that may number the rows. Take that column away, or the"
        raise refusal("unclear_line", header, f"{fault} header if the column is lamps.")


def _first_row(lines: Lines) -> str:
    return next(filter(CELL.search, lines.values()), "")
