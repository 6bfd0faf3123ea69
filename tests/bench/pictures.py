"""A picture from puzzle to PNG, beside Pillow's encoding of the finished picture."""

from io import BytesIO
from itertools import islice
from statistics import median

from sluk_lyset import draw, generate, solve

from .measure import in_turns, median_ratio, report, seconds_each


def run():
    def picture(puzzle):
        return draw(puzzle, solve(puzzle).presses, labels=True)

    def encode(image):
        image.save(BytesIO(), "PNG")

    puzzles = list(islice(generate(5, 5, seed="pictures"), 30))
    finished = list(map(picture, puzzles))
    ours, theirs = in_turns(
        lambda: seconds_each(lambda puzzle: encode(picture(puzzle)), puzzles),
        lambda: seconds_each(encode, finished),
    )
    detail = f"{median(ours) * 1e3:.1f} ms against {median(theirs) * 1e3:.1f} ms"
    report("5×5 as PNG: times the encoding alone", median_ratio(ours, theirs), detail, at_most=2)
