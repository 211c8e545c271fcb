"""A SudokuAudit as a value, as an editor's note, and as a picture."""

import dataclasses
import json
import pickle
from xml.etree import ElementTree

import pytest

from boardcheck import SudokuAudit, audit_sudoku
from tests.support.processes import ROOT

SMALL = {"box": (2, 2)}
SOUND = ["12..", "..1.", ".1.3", "4..."]
MISPRINTED = ["22..", "..1.", ".1.3", "4..."]
AMBIGUOUS = ["12..", "34..", "2.4.", "4.2."]
HOPELESS = ["1...", "....", "....", "...."]
JIGSAW = "......e...ba.............e...c..d..."
JIGSAW_MAP = "AAABBBAACBBDCACBDDCCCDDDFFFFFEFEEEEE"


def examples():
    return [
        audit_sudoku(SOUND, **SMALL),
        audit_sudoku(MISPRINTED, **SMALL),
        audit_sudoku(AMBIGUOUS, **SMALL),
        audit_sudoku(JIGSAW, symbols="abcdef", variant="diagonal", regions=JIGSAW_MAP),
    ]


def texts(audit):
    """The words of the SVG picture, in order."""
    svg = ElementTree.fromstring(audit.to_svg())
    return [each.text for each in svg.iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("audit", examples())
def test_an_audit_is_a_frozen_value(audit):
    copy = pickle.loads(pickle.dumps(audit))
    assert (copy, hash(copy), str(copy)) == (audit, hash(audit), str(audit))
    assert [other == audit for other in examples()].count(True) == 1
    assert json.loads(json.dumps(audit.to_dict())) == audit.to_dict()
    assert audit._repr_svg_() == audit.to_svg()
    with pytest.raises(dataclasses.FrozenInstanceError):
        audit.clues = 0
    with pytest.raises(TypeError, match=r"\.unique"):
        bool(audit)


def test_stored_audits_still_open():
    """The files in stored/ are never rewritten."""
    stored = pickle.loads((ROOT / "tests/package/stored/audit-0.2.0.pickle").read_bytes())
    assert stored == examples()
    assert all(type(audit) is SudokuAudit and audit.to_svg() and str(audit) for audit in stored)


def test_the_dictionary():
    assert audit_sudoku(MISPRINTED, **SMALL).to_dict() | {"violations": "left out"} == {
        "unique": False,
        "violations": "left out",
        "clues": 6,
        "symmetry": [],
        "redundant": [],
        "difficulty": None,
        "repairs": [[[0, 0], "."], [[0, 0], "1"]],
    }


@pytest.mark.parametrize(
    ("board", "last_line"),
    [
        (SOUND, "6 clues, no symmetry, easy; 2 redundant clues"),
        (["1...", "..2.", ".3..", "...4"], "4 clues, symmetric, easy"),
        (MISPRINTED, "to repair it, change the 2 at r1c1 to 1 or erase the 2 at r1c1"),
        (
            AMBIGUOUS,
            "to repair it, add 1 at r3c4, add 1 at r4c4 or add 1 at r3c2 (10 repairs in all)",
        ),
        (HOPELESS, "the puzzle cannot be repaired by editing only one cell"),
    ],
)
def test_the_note_gives_the_faults_and_then_sums_up(board, last_line):
    audit = audit_sudoku(board, **SMALL)
    assert audit._conclusion() == [last_line]


def test_the_text_picture_marks_the_redundant_clues():
    assert str(audit_sudoku(SOUND, **SMALL)).splitlines() == [
        "     1  2   3  4",
        "   +------+------+",
        " 1 |(1) 2 | .  . |",
        " 2 | .  . | 1  . |",
        "   +------+------+",
        " 3 | . (1)| .  3 |",
        " 4 | 4  . | .  . |",
        "   +------+------+",
        "( ) redundant",
        "",
        "6 clues, no symmetry, easy",
        "2 redundant clues: r1c1, r3c2.",
    ]


def test_the_text_picture_marks_the_repairs():
    assert str(audit_sudoku(AMBIGUOUS, **SMALL)).splitlines()[5:9] == [
        " 3 | 2 +1 |<4>+1 |",
        " 4 | 4 +1 |<2>+1 |",
        "   +------+------+",
        "+ a clue to add   < > a clue to change",
    ]
    assert " 1 |<2>[2]| .  . |" in str(audit_sudoku(MISPRINTED, **SMALL))


def test_without_a_repair_the_pictures_show_where_solutions_differ():
    audit = audit_sudoku(HOPELESS, **SMALL)
    assert str(audit).count("(.)") == texts(audit).count("?") == len(audit.violations[0].cells)


def test_the_svg_picture_marks_the_redundant_clues():
    audit = audit_sudoku(SOUND, **SMALL)
    assert audit.to_svg().count("<circle") == len(audit.redundant) > 0
    assert "6 clues, no symmetry, easy" in texts(audit)


def test_the_svg_picture_shows_every_symbol_that_mends_a_cell():
    cells = texts(audit_sudoku(AMBIGUOUS, **SMALL))[4:14]
    assert cells == ["2", "+1/3", "3", "4", "+1/3", "4", "+1/3", "1", "2", "+1/3"]


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        (["1...", "..2.", ".3..", "...4"], "a half turn, reflection in the falling diagonal and"),
        (["1234", "3412", "2143", "4321"], "every rotation and reflection."),
    ],
)
def test_the_caption_names_the_symmetries(board, moves):
    assert f"The pattern of clues is unchanged by {moves}" in str(audit_sudoku(board, **SMALL))
