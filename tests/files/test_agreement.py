"""A board reads the same whatever else its file holds, and the same as when it is pasted."""

import io

import pytest

from boardcheck import explain_tic_tac_toe, read_boards
from tests.support.slips import CASES, NAMES, distinct, generator, read

SYMBOLS = [(0, 1, 2), (1, 2, 0), (1, 0, -1), (1, -1, 0), (-1, 1, 0), "AB-", "xob", "XO_", "+o*"]
ROW_WRITERS = ["".join, " ".join, ",".join, "\t".join, " | ".join]


@pytest.mark.parametrize(("name", "write", "kinds"), CASES, ids=NAMES)
def test_sound_boards_before_or_after_a_board_do_not_change_it(name, write, kinds):
    rng = generator(f"{name} among others")
    for game, options, width, make in kinds:
        boards = distinct(rng, make, 9)
        for start, end in [(4, 5), (3, 5), (4, 6), (2, 6), (0, 9)]:
            entries, _ = read(write(boards[start:end], width), game, options)
            found = [board for _, board in entries]
            if name == "sheet without titles" and None in found:
                # A blank row in a grid looks like the gap between two grids, which is an error.
                assert set(found) <= {None, *boards[start:end]}
            else:
                assert found == boards[start:end]


@pytest.mark.parametrize("write_row", ROW_WRITERS)
@pytest.mark.parametrize("symbols", SYMBOLS, ids=str)
def test_a_grid_in_stated_symbols_reads_the_same_from_a_file_as_pasted(symbols, write_row):
    words = dict(zip("XO.", map(str, symbols), strict=True))
    if write_row == "".join and "-1" in words.values():
        write_row = ";".join  # Numbers of two characters need something between them.
    rng = generator(str(symbols))
    rows = ["...", "...", "XXX", "OOO", "X.O", ".X.", "OX.", "..O", "XOX"]
    for count in [1, 2, 3, 4, 12] * 4:
        boards = [rng.choices(rows, k=3) for _ in range(count)]
        grids = [
            "\n".join(write_row([words[cell] for cell in row]) for row in board) for board in boards
        ]
        text = "\n\n".join(grids) + "\n"
        entries = read_boards(io.StringIO(text), "tic-tac-toe", symbols=symbols)
        assert [entry.board for entry in entries] == list(map("".join, boards)), text
        for board, grid in zip(boards, grids, strict=True):
            assert explain_tic_tac_toe(grid, symbols=symbols) == explain_tic_tac_toe(board), grid


def test_the_rule_of_a_markdown_table_does_not_stand_in_for_a_lost_row():
    text = "|a|b|c|\n|-|-|-|\n|X|O|-|\n|-|X|-|\n"
    entries = list(read_boards(io.StringIO(text), "tic-tac-toe", symbols="XO-"))
    assert [entry.board for entry in entries] == [None]
    entries = list(read_boards(io.StringIO(text + "|-|-|O|\n"), "tic-tac-toe", symbols="XO-"))
    assert [entry.board for entry in entries] == ["XO..X...O"]
