"""The public names and signatures.

A program that follows the manual keeps working. One of these changes only where users gain, and
then with its upgrade step in CHANGELOG.md.
"""

import inspect
import re
import subprocess
import sys
import typing
from importlib.metadata import version

import pytest

import boardcheck
from boardcheck import _types, batch
from tests.support.processes import ROOT, run_python

SIZE = "box=(3, 3), symbols=None"
SUDOKU = f"{SIZE}, variant=None, regions=None"
TIC_TAC_TOE = "shape=(3, 3), k=None, first='X', rules='standard', gravity=False, symbols=None"
BATCH = "errors='raise', threads=None"

FUNCTIONS = {
    boardcheck: {
        "is_valid_sudoku": f"(board, *, {SUDOKU})",
        "valid_tic_tac_toe": f"(board, *, {TIC_TAC_TOE})",
        "num_rook_captures": "(board, *, rook=None)",
        "is_solved_sudoku": f"(board, *, givens=None, {SUDOKU})",
        "explain_sudoku": f"(board, *, givens=None, unique=False, timeout=None, {SUDOKU})",
        "explain_tic_tac_toe": f"(board, *, {TIC_TAC_TOE})",
        "explain_rook_captures": "(board, *, rook=None)",
        "count_sudoku_solutions": f"(board, *, limit, timeout=None, {SUDOKU})",
        "audit_sudoku": f"(board, *, timeout=None, {SUDOKU})",
        "canonical_sudoku": f"(board, *, {SIZE})",
        "compare": "(function, problem=None, *, boards=None, seed=0, timeout=2.0)",
        "read_boards": (
            f"(source, game, *, column=None, {SIZE}, shape=(3, 3), variant=None, regions=None, "
            "title=None, encoding=None)"
        ),
        "solve_sudoku": f"(board, *, timeout=None, {SUDOKU})",
        "find_sudoku": f"(text, *, {SIZE}, givens=None)",
        "score_sudoku": f"(board, *, givens, timeout=None, {SUDOKU})",
    },
    batch: {
        "is_valid_sudoku": f"(boards, *, {SUDOKU}, {BATCH})",
        "valid_tic_tac_toe": f"(boards, *, {TIC_TAC_TOE}, {BATCH})",
        "num_rook_captures": f"(boards, *, rook=None, {BATCH})",
        "is_solved_sudoku": f"(boards, *, givens=None, {SUDOKU}, {BATCH})",
        "count_sudoku_solutions": f"(boards, *, limit, timeout=None, {SUDOKU}, {BATCH})",
        "solve_sudoku": f"(boards, *, timeout=None, {SUDOKU}, {BATCH})",
        "score_sudoku": f"(boards, *, givens, timeout=None, {SUDOKU}, {BATCH})",
        "audit_sudoku": f"(boards, *, timeout=None, {SUDOKU}, {BATCH})",
        "canonical_sudoku": f"(boards, *, {SIZE}, {BATCH})",
        "explain_sudoku": (
            f"(boards, *, givens=None, unique=False, timeout=None, {SUDOKU}, threads=None)"
        ),
        "explain_tic_tac_toe": f"(boards, *, {TIC_TAC_TOE}, threads=None)",
        "explain_rook_captures": "(boards, *, rook=None, threads=None)",
    },
}
FIELDS = {
    "Comparison": ["agrees", "tried", "board", "expected", "got", "report", "output", "groups"],
    "Entry": ["line", "text", "board", "error", "title"],
    "Violation": ["rule", "cells", "message"],
    "SudokuReport": ["valid", "solved", "violations", "solutions"],
    "SudokuScore": ["solved", "malformed", "blanks", "right", "wrong", "changed", "violations"],
    "SudokuAudit": [
        "unique",
        "violations",
        "clues",
        "symmetry",
        "redundant",
        "difficulty",
        "repairs",
    ],
    "TicTacToeReport": ["valid", "violations", "winner", "to_move"],
    "RookReport": ["count", "rooks", "captures", "blockers"],
}
OTHERS = {boardcheck: {"BoardError", "batch", *FIELDS}, batch: set()}


def bare_signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def test_public_names_and_signatures():
    for module, functions in FUNCTIONS.items():
        public = {name for name in dir(module) if not name.startswith("_")}
        assert public == set(module.__all__) == functions.keys() | OTHERS[module]
        assert {name: bare_signature(getattr(module, name)) for name in functions} == functions
        assert all(getattr(module, name).__doc__ for name in public)
    assert boardcheck.__version__ == version("boardcheck")


def test_public_fields():
    for name, fields in FIELDS.items():
        parameters = inspect.signature(getattr(boardcheck, name)).parameters
        assert [field for field in parameters if not field.startswith("_")] == fields


def test_annotations_can_be_resolved():
    for module in FUNCTIONS:
        for public in (getattr(module, name) for name in module.__all__):
            methods = inspect.getmembers(public, inspect.isfunction)
            for annotated in [
                public,
                *(method for _, method in methods if inspect.isclass(public)),
            ]:
                typing.get_type_hints(annotated)
    assert typing.get_type_hints(boardcheck.Entry)["error"] == boardcheck.BoardError | None


def test_only_batches_import_numpy():
    code = """
        import sys, boardcheck, boardcheck._cli
        public = [getattr(boardcheck, name) for name in boardcheck.__all__ if name != "batch"]
        print("numpy" in sys.modules)
    """
    assert run_python(code) == "False"


def test_the_three_functions_have_no_python_wrapper():
    names = ["is_valid_sudoku", "valid_tic_tac_toe", "num_rook_captures"]
    assert all(inspect.isbuiltin(getattr(boardcheck, name)) for name in names)


def test_numpy_is_imported_by_the_first_batch():
    code = """
        import sys, boardcheck
        boardcheck.is_valid_sudoku([[None] * 9] * 9)
        print("numpy" in sys.modules, boardcheck.batch.is_valid_sudoku([]), "numpy" in sys.modules)
    """
    assert run_python(code) == "False [] True"


def test_stubs_match_the_native_module():
    command = [sys.executable, "-m", "mypy.stubtest", "boardcheck._native"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("literal", "source"),
    [
        (_types.Rule, "src/board/violation.rs"),
        (_types.Difficulty, "src/games/sudoku/audit/difficulty.rs"),
        (_types.Symmetry, "src/games/sudoku/audit/symmetry.rs"),
        (_types.ErrorCode, "src/board/fault/mod.rs"),
    ],
)
def test_literal_types_list_the_names_that_rust_gives(literal, source):
    names = re.findall(r'=> "(\w+)",', (ROOT / source).read_text("utf-8"))
    assert set(typing.get_args(literal)) == set(names)
