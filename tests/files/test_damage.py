"""One slip of the hand in a sound file never loses, changes or invents a board without an error."""

import bisect
import re
from collections import Counter

import pytest

from tests.support.grids import GRIDS
from tests.support.slips import CASES, NAMES, SHEETS, distinct, generator, read, slip

ROUNDS = 60
# The lines that decide whether a file has a table, which is also the length of a long page.
EARLY_LINES = 1000
# In these layouts a lost mark leaves an empty cell, which is what a person would see too.
BLANK_LAYOUTS = {"bars", "markdown with labels", "framed spaces", *SHEETS}
WITH_SOLUTIONS = {"solutions", "pairs", "solutions first", "solutions first in CSV"}


def is_emptied(board, sound):
    return [a for a, b in zip(board, sound, strict=True) if a != b] == ["."]


def has_a_blank_row(sudoku):
    return any(sudoku[start : start + 9] == "." * 9 for start in range(0, 81, 9))


def lines_for_each(write, board, width):
    return write([board] * 2, width).count("\n") - write([board], width).count("\n")


def harm(rng, name, write, kind_of_board, boards, places=None):
    """What went wrong after one slip, if anything. `places` limits the lines that may have it."""
    game, options, width, _ = kind_of_board
    text = write(boards, width)
    sound, _ = read(text, game, options)
    if name == "sheet without titles" and any(map(has_a_blank_row, boards)):
        # Such a row looks like the gap between two grids, so even the sound file may have errors.
        assert {board for _, board in sound} <= {None, *boards}, text[:1500]
        if [board for _, board in sound] != boards:
            return None
    assert [board for _, board in sound] == boards, text[:1500]
    lines, starts = text.removesuffix("\n").split("\n"), [line - 1 for line, _ in sound]
    at = min(rng.choice(places or range(len(lines))), len(lines) - 1)
    below = lines[at + 1] + "\n" if at + 1 < len(lines) else ""
    kind, slipped = slip(rng, lines[at], below)
    rest = [] if kind == "end cut off" else lines[at + 2 :]
    damaged = "".join([*(f"{line}\n" for line in lines[:at]), slipped, *(f"{r}\n" for r in rest)])
    entries, is_refused = read(damaged, game, options)
    found = [board for _, board in entries if board]
    has_error = is_refused or len(found) < len(entries)
    story = f"{kind} at line {at + 1}, of {len(boards)} boards:\n"
    story += "\n".join(damaged.split("\n")[max(0, at - 12) : at + 14])
    story += f"\n{[entry for entry in entries if abs(entry[0] - at) < 20][:6]}"

    # The boards that the slip touches: those on its line, and the next if it is at their border.
    own = max(bisect.bisect_right(starts, at) - 1, 0)
    touched = {place for place, start in enumerate(starts) if start == starts[own]}
    is_one_a_line = lines_for_each(write, boards[0], width) <= 1
    reach = 0 if is_one_a_line else starts[0] + 2
    if own + 1 < len(starts) and starts[own + 1] - at <= max(reach, kind == "lines merged"):
        touched.add(own + 1)
    due = set(range(len(boards)))
    if kind == "end cut off":
        # A board is due once a cell of it, and not just the frame or label before that, is left.
        first = slipped if starts[own] == at else lines[starts[own]] * (starts[own] < at)
        is_begun = len(first) > 0.9 * len(lines[starts[own]]) and any(map(str.isalnum, first))
        due = set(range(own + is_begun))
        if at == 0:
            return None  # Nothing is left to show what the layout was.
    elif kind == "line lost" and (is_one_a_line or lines[at].count(boards[own])):
        due -= touched

    elif name == "hash id" and not re.match(r"#\d+[ \t,;:|\"]", slipped):
        due -= touched  # It is a comment now.
    if kind == "end cut off" and name == "numbered rows and columns" and slipped.strip().isdigit():
        return None  # Under a heading, a label alone is an empty row, as a person would read it.
    if kind == "end cut off" and name == "sheet without titles":
        left = [*lines[starts[own] : at], slipped]
        if all(sum(map(str.isdigit, row)) <= 1 for row in left):
            due.discard(own)  # A row with a single digit looks like a puzzle's number or rating.
    may_be_emptied = name in BLANK_LAYOUTS or (
        kind == "character mistyped"
        and slipped.split() != []
        and len("".join(slipped.split())) < len("".join((lines[at] + below).split()))
    )
    # A solution that a slip has parted from its puzzle is still a board that the file has.
    if name in WITH_SOLUTIONS and (has_error or kind in ("end cut off", "line broken")):
        found = [board for board in found if "." in board]
    # `OOX XXX O` is a board with spaces for its empty cells, so only its second piece is an error.
    if kind == "line broken" and name == "rows in a line" and has_error:
        first_piece = slipped.split("\n")[0].replace(" ", ".")
        found = [board for board in found if board in boards or board != first_piece]
    due_boards = Counter(boards[place] for place in due)
    for board in set(found) - set(boards):
        if not may_be_emptied or not any(is_emptied(board, boards[t]) for t in touched):
            return f"a board was changed or invented: {story}"
        found[found.index(board)] = next(boards[t] for t in touched if is_emptied(board, boards[t]))
    found_boards = Counter(found)
    lost = {place for place in due if found_boards[boards[place]] < due_boards[boards[place]]}
    if lost and entries and not has_error:
        return f"a board was lost: {story}"
    is_one_json_value = text.startswith(("[", "{\n")) and name not in GRIDS
    # With few boards, or a damaged header, the vote on the layout may go the wrong way. That gives
    # needless errors, but loses nothing. Untitled grids on a sheet share one error.
    is_outvoted = len(boards) >= 4 and at > 0 and name != "sheet without titles"
    if lost - touched and is_outvoted and not is_one_json_value:
        return f"a neighbour was harmed: {story}"
    if len(found) > len(boards) + (kind == "line doubled") * len(touched):
        return f"a board was repeated: {story}"
    return None


@pytest.mark.parametrize("count", [1, 2, 3, 4, 12])
@pytest.mark.parametrize(("name", "write", "kinds"), CASES, ids=NAMES)
def test_a_slip_anywhere_in_a_short_file(name, write, kinds, count):
    rng = generator(f"{name} {count}")
    for kind in kinds:
        boards = distinct(rng, kind[3], 14)
        for _ in range(ROUNDS // len(kinds) // (3 if count > 4 else 1)):
            assert harm(rng, name, write, kind, rng.sample(boards, count)) is None


@pytest.mark.parametrize(("name", "write", "kinds"), CASES, ids=NAMES)
def test_a_slip_where_the_early_lines_and_a_page_end(name, write, kinds):
    rng = generator(name)
    kind = rng.choice([kind for kind in kinds if kind[2] < 16])
    filler, *others = distinct(rng, kind[3], 9)
    lines_each = max(1, lines_for_each(write, filler, kind[2]))
    lead = write([filler], kind[2]).count("\n") - lines_each
    boards = [*[filler] * ((EARLY_LINES - lead) // lines_each - 3), *others, *[filler] * 3]
    places = range(EARLY_LINES - lines_each, EARLY_LINES + 2 * lines_each)
    if write(boards, kind[2]).count("\n") < EARLY_LINES:
        boards = others  # The layout has all its boards on one line.
    for _ in range(ROUNDS // 10):
        assert harm(rng, name, write, kind, boards, places) is None


@pytest.mark.parametrize("name", SHEETS)
def test_a_row_that_is_lost_at_the_end_of_a_page_is_an_error(name):
    [(_, write, [kind])] = [case for case in CASES if case[0] == name]
    boards = distinct(generator(name), kind[3], 130)
    if name == "sheet without titles":
        # If a gap is lost, nine rows between two such blank rows look just like a sound grid.
        boards = [board for board in boards if not has_a_blank_row(board)]
    lines = write(boards, 9).split("\n")
    for at in range(EARLY_LINES - 15, EARLY_LINES + 15):
        entries, _ = read("\n".join(lines[:at] + lines[at + 1 :]), "sudoku", {})
        found = [board for _, board in entries]
        assert found == boards or (None in found and set(found) <= {None, *boards}), at
