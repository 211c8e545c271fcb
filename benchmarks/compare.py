"""What compare adds to the time of the solution that it tests."""

from functools import partial

import boardcheck
from benchmarks.harness import Run, under, within
from boardcheck._compare.problems import built_in_cases, problem_of
from tests.reference import sudoku


def compare() -> None:
    problem = problem_of(boardcheck.is_valid_sudoku)
    boards = [case.board for case in built_in_cases(problem, 0)]
    judge = partial(boardcheck.compare, sudoku.is_valid, boardcheck.is_valid_sudoku)

    def loop() -> None:
        for board in boards:
            sudoku.is_valid(problem.rows(board))

    def first_call() -> None:
        built_in_cases.cache_clear()
        judge()

    baseline = Run("calling the solution in a loop", loop, len(boards))
    within(Run("`compare`, a plain sudoku solution", judge, len(boards)), baseline)
    under("the first `compare`, which also makes the boards", first_call, 1)
