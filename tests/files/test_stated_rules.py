"""Files that state the rules of their sudokus: ipuz, and maps of regions."""

import json

import pytest

from boardcheck import BoardError
from tests.support import seeded
from tests.support.boards import ANSWER, GRID, PUZZLE, ROWS
from tests.support.reading import entries, found


@pytest.mark.parametrize("labels", ["123456789", "ABCDEFGHI"])
def test_the_map_of_regions_is_no_board(labels):
    regions = [f"{labels[row // 3 * 3 :][:3]}" for row in range(9)]
    regions = ["".join(3 * label for label in row) for row in regions]
    text = "\n".join([GRID, "", "Map", *map(" ".join, regions), "", "".join(regions)])
    assert found(text, regions=regions) == [PUZZLE]


def ipuz(**fields):
    return json.dumps({"kind": ["http://ipuz.org/sudoku#1"], **fields, "puzzle": ROWS})


def test_an_ipuz_file_has_one_board_and_one_title():
    (entry,) = entries(ipuz(author="Club", saved=seeded.rows(ANSWER, 9), title="Dawn", cages=[]))
    assert (entry.board, entry.title) == (PUZZLE, "Dawn")


DIAGONALS = [{"cells": [[at + 1, abs(end - at) + 1] for at in range(9)]} for end in (0, 8)]
ROW_REGIONS = [str(row) * 9 for row in range(1, 10)]


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({"zones": DIAGONALS}, {"variant": "diagonal"}),
        ({"zones": [{"rect": [2, 2, 4, 4]}]}, {"variant": "windoku"}),
        ({"boxes": False}, {"regions": ROW_REGIONS}),
        ({"cages": [{"cells": [[1, 1]], "value": 3}]}, None),
        ({"charset": "12345678X"}, None),
    ],
)
def test_other_rules_in_an_ipuz_file_are_refused_unless_they_are_stated(fields, options):
    with pytest.raises(BoardError, match=f"declares the variant '{next(iter(fields))}"):
        found(ipuz(**fields))
    assert options is None or found(ipuz(**fields), **options) == [PUZZLE]


def test_an_ipuz_variant_is_refused_unless_it_was_asked_for():
    def of_kind(kind):
        return json.dumps({"kind": [f"http://ipuz.org/sudoku{kind}#1"], "puzzle": ROWS})

    assert found(of_kind("")) == found(f"ipuz({of_kind('')})") == [PUZZLE]
    assert found(of_kind("/diagonalsudoku"), variant="diagonal") == [PUZZLE]
    for kind, variant, words in [
        ("/diagonalsudoku", None, "pass variant='diagonal'"),
        ("/hypersudoku", "diagonal", "pass variant='windoku'"),
        ("/killersudoku", "diagonal", "declares the variant 'killersudoku'"),
    ]:
        with pytest.raises(BoardError, match=words):
            found(of_kind(kind), variant=variant)
