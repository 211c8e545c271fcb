"""Two properties of find_sudoku, on boards from a seeded generator."""

import math

import pytest

from boardcheck import BoardError, explain_sudoku, find_sudoku
from tests.support import seeded
from tests.support.grids import GRIDS
from tests.support.layouts import LAYOUTS
from tests.support.slips import generator, slip

BOXES = [(2, 2), (2, 3), (3, 3), (4, 4)]
SPELLINGS = {
    **LAYOUTS,
    **{
        f"{name} alone": lambda boards, side, draw=draw: "\n".join(draw(seeded.rows(*boards, side)))
        for name, draw in GRIDS.items()
    },
}
SETTINGS = ["{}", "Here it is:\n\n{}\n\nThat is all.", "<answer>\n{}\n</answer>", "```\n{}\n```"]
ANNOUNCEMENTS = [
    "Final answer:\n{}",
    "My final answer, after some more thought, is this one.\n\n{}\n\nDone.",
    "<answer>{}</answer>",
    "<solution>\n{}",
    "$\\boxed{{{}}}$",
]
DRAFTS = ["A draft:\n{}\n\n", "<answer>{}</answer> No. ", "Final answer:\n{}\nWait. "]


def as_pasted(text, box):
    """The board that a single call reads, if it reads one."""
    try:
        return explain_sudoku(text, box=box)._board
    except BoardError:
        return None


def drafted(rng, box):
    """A flat board, and the start of a reply that has it as a draft."""
    draft = seeded.solved_sudoku(rng, box)
    grid = "\n".join(map(" ".join, seeded.rows(draft, math.prod(box))))
    return draft, rng.choice(DRAFTS).format(grid)


def test_every_spelling_that_can_be_pasted_is_found():
    rng, spellings = generator("pasted"), set()
    for name, write in SPELLINGS.items():
        for box in BOXES:
            for share in (0, 0.3, 0.6, 0.8):
                board = seeded.erased(rng, seeded.solved_sudoku(rng, box), share)
                text = write([board], math.prod(box)).rstrip("\n")
                if as_pasted(text, box) == board and board.strip("."):
                    spellings.add(name)
                    for setting in SETTINGS:
                        reply = setting.format(text)
                        assert find_sudoku(reply, box=box) == board, reply
    assert len(spellings) > 30


@pytest.mark.parametrize("announcement", ANNOUNCEMENTS)
def test_no_draft_is_returned_when_most_of_a_board_follows_an_announcement(announcement):
    rng = generator(announcement)
    for write in SPELLINGS.values():
        for box in BOXES:
            draft, start = drafted(rng, box)
            board = seeded.solved_sudoku(rng, box)
            text = write([board], math.prod(box))
            unknown_gaps = rng.choice("→、~z\u200b").join(board)
            for answer in (text, unknown_gaps, slip_that_keeps_most(rng, text)):
                reply = start + announcement.format(answer)
                assert board == draft or find_sudoku(reply, box=box) != draft, reply


def slip_that_keeps_most(rng, text):
    while True:
        kind, slipped = slip(rng, text, "")
        if kind not in ("line lost", "end cut off"):
            return slipped
