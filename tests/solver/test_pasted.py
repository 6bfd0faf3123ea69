"""Boards as they are pasted: from programs, spreadsheets, contests and chats."""

import io
import json
import pprint

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, InvalidBoard, Puzzle
from solver.text import read_text, split_holes

PLUS = "010\n111\n010"
SPACED = "0 1 0\n1 1 1\n0 1 0"
TABLE = "| 0 | 1 | 0 |\n| 1 | 1 | 1 |\n| 0 | 1 | 0 |\n"
LISTS = "[[0, 1, 0], [1, 1, 1], [0, 1, 0]]"

ABOVE = [
    *["3 3", "3", "3,3", "3;3;", "3x3", "3 × 3", "3x3:", "Size: 3 3", "Board (3x3):", "rows=3"],
    *["Board:", "Board", "Foo", "Level 12", "# My board\n", "Puzzle of 25/12/2026", "b =", "盤面:"],
    *["n = 3", "Nr 5", "No. 5", "#1", "Board\n-----", "Board (easy/hard)", "Board (easy; small)"],
    *["Rows: 3\nCols: 3", "3 rows and 3 columns", "Size: 3x3", "My first board", "left,mid,right"],
    *["Level 4 (1/2)", "Solve this pattern:"],
    *["n=3", "N = 3", "## 3x3", "Case #1:", "3×3 Matrix{Int64}:"],
    *["Level 3\n3 3", "Title\n=====", "A,B,C", "c0 c1 c2", "Board,,\n,,", "Solve this [hard] one:"],
]
LITERALS = [
    LISTS,
    "[[0 1 0]\n [1 1 1]\n [0 1 0]]",
    "[[0. 1. 0.]\n [1. 1. 1.]\n [0. 1. 0.]]",
    "[[False  True False]\n [ True  True  True]\n [False  True False]]",
    "board = [0 1 0; 1 1 1; 0 1 0]",
    "B = [\n  0, 1, 0;\n  1, 1, 1;\n  0, 1, 0;\n];",
    "{{0,1,0},{1,1,1},{0,1,0}}",
    "int board[3][3] = {\n  {0, 1, 0},\n  {1, 1, 1},\n  {0, 1, 0},\n}; // a plus",
    "((0, 1, 0), (1, 1, 1), (0, 1, 0))",
    "vec![vec![0, 1, 0], vec![1, 1, 1], vec![0, 1, 0]]",
    f"board = np.array({LISTS}, dtype=np.uint8)",
    f'{{"board": {LISTS}}}',
    f"Here it is:\n```python\n{LISTS}\n```\nThanks!",
    '["010", "111", "010"]',
    f"array({LISTS},\n      dtype=uint8)",
    f'{{\n  "board": {LISTS}\n}}',
    f"import numpy as np\nboard = np.array({LISTS})  # a plus",
    "int[][] board = new int[][] {{0,1,0},{1,1,1},{0,1,0}};",
    f"let board: [[u8; 3]; 3] = {LISTS};",
    f"'{LISTS}'",
    f"3 3\n{LISTS}",
    f"tensor({LISTS}, device='cuda:0')",
    "'010',\n'111',\n'010',",
    "Board(['010', '111', '010'])",
    '{"0 1 0", "1 1 1", "0 1 0"}',
    "['.#.', '###', '.#.']",
    "[['.', '#', '.'], ['#', '#', '#'], ['.', '#', '.']]",
    "[0, 1, 0]\n[1, 1, 1]\n[0, 1, 0]",
    'board = "010/111/010"',
    "Board: 010/111/010",
    "'010/111/010'",
    "“010/111/010”",
    '"010\\n111\\n010"',
    f'board = """\n{PLUS}\n"""',
]
CELLS = [
    "0.0,1.0,0.0\n1.0,1.0,1.0\n0.0,1.0,0.0",
    "0.0e+00 1.0e+00 -0.0e+00\n1 1 1\n0. 1. 0.",
    "OFF ON OFF\nON ON ON\nOFF ON OFF",
    "FALSE\tTRUE\tFALSE\r\nTrue\ttrue\tTRUE\r\nFALSE\tTRUE\tFALSE\r\n",
    "FALSK;SAND;FALSK\nSAND;SAND;SAND\nFALSK;SAND;FALSK",
    "A,B,C\nFALSE,TRUE,FALSE\nTRUE,TRUE,TRUE\nFALSE,TRUE,FALSE",
    "My board\nOFF ON OFF\nON ON ON\nOFF ON OFF",
    "off on off / on on on / off on off",
    "·#·/###/·#·",
    "· ● ·\n● ● ●\n· ● ·",
    ["0.0 1.0 0.0", "1.0 1.0 1.0", "0.0 1.0 0.0"],
]
MARKDOWN = [
    f"```\n{PLUS}\n```",
    f"```text\r\n3 3\r\n{SPACED}\r\n```\r\n",
    f"```py\n{PLUS}\n```",
    f"~~~\n{PLUS}\n~~~",
    f"```{PLUS}```",
    "`010/111/010`",
    "```\n.#.\n###\n.#.\n```",
    f"{PLUS}\n\nWhat is the minimum?",
    ["```", "010", "111", "010", "```"],
    TABLE,
    f"| A | B | C |\n|---|:-:|--:|\n{TABLE}",
    f"|   |   |   |\n|-|-|-|\n{TABLE}",
    "a | b | c\n--|---|--\n0 | 1 | 0\n1 | 1 | 1\n0 | 1 | 0",
    "|010|\n|111|\n|010|",
    "+-+-+-+\n|.|#|.|\n+---+---+---+\n|#|#|#|\n+-+-+-+\n|.|#|.|\n+-+-+-+",
    "┌───┬───┬───┐\n│ 0 │ 1 │ 0 │\n├───┼───┼───┤\n│ 1 │ 1 │ 1 │\n│ 0 │ 1 │ 0 │\n└───┴───┴───┘",
]


@pytest.mark.parametrize("source", LITERALS + CELLS + MARKDOWN)
def test_ways_to_paste_one_board(source):
    assert str(Puzzle(source).board) == "010/111/010"


@pytest.mark.parametrize("above", ABOVE)
def test_a_title_or_a_size_above_is_dropped(above):
    for rows in PLUS, SPACED, ".#.\n###\n.#.":
        assert str(Puzzle(f"{above}\n{rows}").board) == "010/111/010"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```\n...\n...\n```", "000/000"),
        ("~~~\n...\n...\n~~~", "000/000"),
        ("```.../...```", "000/000"),
        # These look like a fence or a literal, but are grids of two symbols.
        ("~~~\n.~.\n~~~", "111/010/111"),
        ("~~~\n...", "111/000"),
        (".``\n```\n```", "011/111/111"),
        ("`..\n..`", "100/001"),
        ("[..\n.[.", "100/010"),
        ("+-+\n-+-", "101/010"),
        ("===\n-=-", "111/010"),
        ("1,0;0,0\n0,0;1,0", "1000/0010"),
        # A first line that could be a row of digits is one.
        ("2 2\n0 1\n1 0", "22/01/10"),
        ("1 1\n0 1\n1 0", "11/01/10"),
        ("0,1,2\n0,1,0\n1,1,1", "012/010/111"),
        ("2 2\n.#\n#.", "01/10"),
        ("2x2\n01\n10", "01/10"),
        ("2 3\n010\n110", "010/110"),
        ("3 2\n010\n110", "010/110"),
        ("10 3\n" + "010\n" * 10, "/".join(["010"] * 10)),
        ("# Saved: 2026-12-25\n0110\n1001", "0110/1001"),
        ("a,b\n0,1\n1,0", "01/10"),
        ("My board\n0 1 0\n1 1 1", "010/111"),
        ("Board\n\n---\n-#-", "000/010"),
        ("3x3\n---\n-#-\n---", "000/010/000"),
        ("```text\n---\n-#-\n```", "000/010"),
        ("[[0, 1, 0]]", "010"),
        ("[[0], [1]]", "0/1"),
        ("[[1. 1.]\n [1. 1.]]", "11/11"),
        ("|x|-|\n|x|x|\n|-|-|", "10/11/00"),
        ("019/345", "019/345"),
        ("[[2.0, 9.0], [0.0, 1.0]]", "29/01"),
    ],
)
def test_close_calls(text, expected):
    assert "/".join(read_text(text)) == expected


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (f"01\n{PLUS}", "first row has 2. They read '010' and '01'"),
        (f"1 1\n{SPACED}", "first row has 2. They read '0 1 0' and '1 1'"),
        (f"33\n{PLUS}", "first row has 2"),
        (f"3 4\n{PLUS}", "'3 4' is neither a row of this board nor its size, 3×3"),
        (f"4\n{PLUS}", "'4' is neither"),
        (f"Board (5x5):\n{PLUS}", "'Board (5x5):' is neither"),
        (f"| 0 | 1 | 2 |\n|---|---|---|\n{TABLE}", "header '| 0 | 1 | 2 |' could be a row"),
        ("|x|-|\n|-|-|\n|x|x|", "header '|x|-|' could be a row"),
        ("|-|-|\n|x|x|\n|x|x|", "'|-|-|' could be a title or hold a row"),
        ("| 0 |   |\n| 1 | 1 |", "'| 0 |   |' has a cell left blank"),
        ("01|10\n11|00", "'01' in the table's row '01|10'"),
        (f"O1O\n{PLUS}", "'O' does not fit in 'O1O'"),
        (f"XOX\n{PLUS}", "'X' does not fit in 'XOX'"),
        (f"Board: {PLUS}", "'Board: 010' could be a title or hold a row"),
        (f"010 top row\n{PLUS}", "'010 top row' could be a title or hold a row"),
        (f"01 top row\n{PLUS}", "'01 top row' could be a title or hold a row"),
        ("x`xx. x\nxxxxx\nxxxxx", "'x`xx. x'"),
        ("[0, 1]\n[ ]\n[1, 0]", "'[ ]'"),
        (["Board", "010"], "'Board' is not a row"),
        pytest.param("0\n" * 500_000, "No board has over 64 rows", id="a megabyte"),
        (f"nan nan nan\n{SPACED}", "'nan nan nan'"),
        (f"1 ? error\n{SPACED}", "'1 ? error'"),
        ("OFF ON OFFF\nON ON ON\nON ON ON", "'OFF ON OFFF'"),
        (f"{PLUS}\nabc", "'abc' is not a row"),
        (f"{PLUS}\nGoal:\n{PLUS}", "'Goal:' is not a row"),
        (f"```\n{PLUS}\n```\n```\n{PLUS}\n```", "'```' is not a row"),
        ("```\n.`.\n`..\n```", "'```' could be a title or hold a row"),
        ("```\n...\n```", "'...' is a single row"),
        ("Board:\nXO\nOX", "either could be dark in 'XO'"),
        ("hello world", "'hello world' is not a row"),
        (",a,b\n0,0,1\n1,1,0", "first column under ',a,b' may number the rows"),
        ("id,a,b\n1,0,1\n2,1,0\n3,1,1", "first column under 'id,a,b' may number the rows"),
        ("a,b,c\n0,1,\n1,1,", "A column under 'a,b,c' is left blank"),
        ("a;b\n0,0;1,0\n1,0;1,0", "decimal commas or stand between lamps in '0,0;1,0'"),
        ("0,0;2,0\n1,0;1,0", "decimal commas"),
        ("#REF!,1\n0,1\n1,1", "'#REF!,1' could be a title or hold a row"),
        ("row,a,b\n0,0,1\n1,1,0", "may number the rows"),
        ("0.5 1.0\n1.0 0.0", "'0.5' in '0.5 1.0' is no lamp"),
        ("[[0, -1], [1, 0]]", "'-1' in '0, -1' is no lamp"),
        ("[[0, 10], [1, 0, 1]]", "'10' in '0, 10' is no lamp"),
        ("[[0, null], [1, 0]]", "'null' in '0, null' is no lamp"),
        ("[[0, 1], [], [1, 0]]", "a row with no lamps"),
        ("[[0, 1], [1]]", "Row 1 has 1 lamp,"),
        ("[0, 1, 0, 1]", "'0, 1, 0, 1' is a single row"),
        ("array([0, 1, 0, 1])", "'array([0, 1, 0, 1])'"),
        ("[[0 1 0]\n [1 1 1]\n [0 1 0]", "'[[0 1 0]'"),
        (f"np.array({LISTS}).T", "').T' follows the board"),
        (f"[{LISTS}, {LISTS}]", "'[' before a list"),
        (f"board = {LISTS}\ngoal = {LISTS}", "'goal = [[0, 1, 0]"),
        (f'{{"board": {LISTS}, "rules": {{"wrap": true}}}}', "follows the board"),
        (f'{{"rules": {{"wrap": true}},\n"board": {LISTS}}}', "stands beside a list"),
        ("12 0\n0 12", "'12' could be one lamp or two in '12 0'"),
        ("1,,2\n,2,1", "left blank in '1,,2'"),
        (".2./212", "'.' does not fit in '.2.'"),
        ("010\n1\x1b1", r"'1\x1b1'"),
        ("010\n" + "1" * 99, f"'{'1' * 40}…'"),
    ],
)
def test_a_refusal_quotes_the_line_at_fault(source, cause):
    with pytest.raises(InvalidBoard) as refusal:
        Board(source)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        # A damaged first row
        ("#REF!,#REF!,#REF!\n1,1,1\n0,1,0", "#REF!"),
        ("#VALUE!\t#N/A\t#DIV/0!\n1\t1\t1\n0\t1\t0", "#VALUE!"),
        ("#VÆRDI!\n111\n010", "#VÆRDI!"),
        ("error;error;error\n1;1;1\n0;1;0", "error"),
        ("error error error\n1 1 1\n0 1 0", "error"),
        ("error 1 missing\n1 1 1\n0 1 0", "error"),
        ("flase flase true\ntrue true true\nfalse true false", "flase"),
        ("flase ture fasle\ntrue true true\nfalse true false", "flase"),
        ("flase true\ntrue true true\nfalse true false", "flase"),
        ("#1\n01\n10", "#1"),
        # A list that is not the board, or not the only one
        ("Pressed: [(0,1),(1,0)]\n.#.\n###\n.#.", ".#."),
        ("Mine: [(0,1),(1,0)]\nBoard: .#./###", "Board: .#./###"),
        ("[[0,1],[1,0]]\nXOX\nOXO", "XOX"),
        ("Before: .#/#.\n010\n111", "Before"),
        ('{"board":".#./##.","goal":[[1,1,1],[1,1,1]]}', ".#./##."),
        ('{"lamps":[1,0,1],"buttons":[[0,1],[1,2],[0,2]]}', "lamps"),
        ('{"toggles":[[0,1],[1,2],[0,2]]}', "toggles"),
        # Text that changes the puzzle
        ('{"goal":1,"board":[[0,1,1],[1,1,0]]}', "goal"),
        (f'"rules" : {{"wrap": true}}\n{PLUS}', "rules"),
        (f"k = 3\n{PLUS}", "k = 3"),
        (f"pattern: x\n{PLUS}", "pattern"),
        (f"Here 0 means lit\n{PLUS}", "0 means lit"),
        (f"{PLUS}\n\nGoal: all on", "Goal"),
        ("goal = 010/111", "goal"),
        ("[0 1 1; 0 0 1]'", "'"),
        (f"np.rot90({LISTS})", "rot90"),
        (f"~np.array({LISTS})", "~"),
        (f"Board({LISTS}, wrap=True)", "wrap"),
        (f"{LISTS}\n  .T", ".T"),
        (f"{LISTS}  # on a torus", "torus"),
        (f"Rows: 4\nCols: 3\n{PLUS}", "Rows: 4"),
        ("3 rows, 2 columns\n010\n111", "3 rows"),
        ("int b[4][4] = {{0,1},{1,1}};", "[4][4]"),
        # An underline, or a row
        ("Board\n-----\n--#--\n-###-\n--#--", "-----"),
        ("Board\n~~~~~\n..~..\n.~~~.", "~~~~~"),
    ],
)
def test_a_line_that_may_belong_to_the_puzzle_is_not_dropped(text, quoted):
    with pytest.raises(InvalidBoard) as refusal:
        Board(text)
    assert quoted in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "symbol", "cause"),
    [
        ("3x3\n101\n111\n01x", "x", "'3x3' could be the board's size or its first row"),
        ("Board:\n3x3\n101\n111\n010", "x", "'3x3' could be a title or hold a row"),
        ("Board\n___\n101\n111", "_", "'___' could be a title or hold a row"),
        ("3x3:d074191345d1644c17058,748", "_", "A Flip game ID brings its own rules"),
    ],
)
def test_the_symbol_for_holes_makes_no_row_of_other_text(text, symbol, cause):
    with pytest.raises(InvalidBoard, match=cause):
        split_holes(text, symbol)


@pytest.mark.parametrize("damaged", ["111.", "1x1", "11", "abcd", "Goal:", "1 1 0.5", "[1,1"])
def test_a_refusal_gives_the_row_at_fault(damaged):
    rows = ["010", damaged, "010"]
    for source, row in (rows, 1), (["", *rows], 2), ("\n\n".join(rows), 1):
        with pytest.raises(InvalidBoard) as refusal:
            Board(source)
        assert refusal.value.row == row


def test_a_string_that_holds_several_rows_is_pointed_at():
    with pytest.raises(InvalidBoard) as refusal:
        Board(["010", "111/error", "010"])
    assert refusal.value.row == 1


def test_a_refusal_in_a_list_gives_the_index_in_that_list():
    with pytest.raises(InvalidBoard) as refusal:
        Board(["Board:", "", "010", "11"])
    assert refusal.value.row == 3


def saved(array, **options):
    np.savetxt(file := io.StringIO(), array, **options)
    return file.getvalue()


PRINTERS = [
    str,
    repr,
    lambda array: repr(array.astype(np.float32)),
    lambda array: str(array.astype(float)),
    lambda array: str([list(row) for row in array]),
    lambda array: json.dumps(array.tolist(), indent=2),
    lambda array: pprint.pformat(array.tolist()),
    lambda array: "\n".join(map(str, array.tolist())),
    lambda array: saved(array),
    lambda array: saved(array, fmt="%d", delimiter=",", header="a board"),
]


@pytest.mark.parametrize("shape", [(2, 2), (5, 5), (3, 64), (30, 7)])
@pytest.mark.parametrize("states", [2, 10])
def test_what_python_and_numpy_print_is_read_back(shape, states):
    array = np.random.default_rng(1).integers(states, size=shape)
    for printer in PRINTERS:
        assert read_text(printer(array)) == ["".join(map(str, row)) for row in array]


@pytest.mark.parametrize(
    ("text", "symbol", "board"),
    [
        ("_1_/101", "_", "010/101"),
        ("_#_/#.#", "_", "010/101"),
        ("_#_/###", "_", "010/111"),
        (".2./120", ".", "020/120"),
        ("x1x/101", "x", "010/101"),
        ("919/101", "9", "010/101"),
        ("Board:\nx 1.0 x\n1.0 0.0 1.0", "x", "010/101"),
        ("[[-, 1, -], [1, 0, 1]]", "-", "010/101"),
    ],
)
def test_a_symbol_marks_the_holes(text, symbol, board):
    assert split_holes(text, symbol) == (board.split("/"), ["101", "000"])


@pytest.mark.parametrize("symbol", ["", "__", " ", ",", "/", "["])
def test_a_hole_needs_a_symbol_of_its_own(symbol):
    with pytest.raises(InvalidBoard, match="one symbol"):
        split_holes("01/10", symbol)


PIECES = [*"01 2.-#x,;|/\n\n[]{}()'\":=`~", "```", "1.0", "ON", "Board", "3 3", "3x3", "|---|"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_jumble_gives_a_rectangle_or_a_short_error(text):
    try:
        rows, message = read_text(text), None
    except InvalidBoard as refusal:
        rows, message = None, str(refusal)
    if rows:
        assert len(set(map(len, rows))) == 1
        assert "".join(rows).isdigit()
    else:
        assert 20 < len(message) < 400
