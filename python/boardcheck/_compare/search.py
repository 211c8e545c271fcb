"""Trying a solution on every case, and reducing its first failure to a minimal board."""

from collections import Counter
from collections.abc import Sequence

from .boards.tools import put
from .problems import Case, Problem
from .progress import Progress
from .runner import Failure, Runner, is_number

# After this many calls have run out of time, the solution is not called again.
_MOST_TIMEOUTS = 3
# An empty cell cannot be emptied, and a rook's board needs its rook.
_SYMBOLS_THAT_STAY = ".R"


class Search:
    """One comparison. Call `run`, and then read the attributes."""

    def __init__(self, problem: Problem, runner: Runner, cases: Sequence[Case]) -> None:
        self._problem = problem
        self._runner = runner
        self._cases = cases
        self._untried_in_group = Counter(case.group for case in cases)
        self._failed_groups: set[str] = set()
        # The first and the latest case that passed in each group, to ask about again.
        self._first_passed: dict[str, Case] = {}
        self._latest_passed: dict[str, Case] = {}
        self.tried = 0
        # The failure to report.
        self.failure: Failure | None = None
        # Whether the solution has given two different answers for one board.
        self.keeps_state = False

    def run(self, progress: Progress) -> None:
        # The groups are mixed, so that state left by an invalid board can spoil a valid one.
        for done, case in enumerate(self._cases):
            if self._is_out_of_time():
                break
            if case.group not in self._failed_groups:
                progress.update(done)
                self._try(case)
        if self.failure is not None and not self.keeps_state:
            self.failure = self._minimal(self.failure)
            self._report_any_changed_answer(self.failure)

    def groups(self) -> dict[str, bool]:
        """Whether each group passed. A group that neither failed nor finished is left out."""
        groups = {}
        for group in self._problem.groups:
            if group in self._failed_groups:
                groups[group] = False
            elif group in self._untried_in_group and self._untried_in_group[group] == 0:
                groups[group] = True
        return groups

    def unfinished_groups(self) -> tuple[str, ...]:
        """The groups that still had boards to try when the solution ran out of time."""
        left = {group for group, untried in self._untried_in_group.items() if untried > 0}
        return tuple(group for group in self._problem.groups if group in left - self._failed_groups)

    def _try(self, case: Case) -> None:
        self.tried += 1
        self._untried_in_group[case.group] -= 1
        failure = self._ask_and_record(case)
        if failure is None:
            self._first_passed.setdefault(case.group, case)
            self._latest_passed[case.group] = case
            return
        if self.failure is None:
            self.failure = failure
        self._report_any_changed_answer(failure)

    def _ask_and_record(self, case: Case) -> Failure | None:
        failure = self._runner.failure_on(case)
        # A board that has been made smaller may belong to a group that is not being tried.
        if failure is not None and case.group in self._untried_in_group:
            self._failed_groups.add(case.group)
        return failure

    def _is_out_of_time(self) -> bool:
        return self._runner.timeouts >= _MOST_TIMEOUTS

    def _report_any_changed_answer(self, failure: Failure) -> None:
        """Ask about some boards again. One whose answer has changed becomes the failure."""
        if self.keeps_state or failure.timed_out:
            return
        changed = self._failure_on_a_board_that_passed()
        if changed is None and self._answers_differently_now(failure):
            changed = failure
        if changed is not None:
            self.failure = changed
            self.keeps_state = True

    def _failure_on_a_board_that_passed(self) -> Failure | None:
        for case in dict.fromkeys([*self._latest_passed.values(), *self._first_passed.values()]):
            if self._is_out_of_time():
                break
            failure = self._ask_and_record(case)
            if failure is not None and not failure.timed_out:
                return failure
        return None

    def _answers_differently_now(self, failure: Failure) -> bool:
        if self._is_out_of_time():
            return False
        again = self._ask_and_record(failure.case)
        if again is None:
            return True
        are_numbers = is_number(failure.got) and is_number(again.got)
        # NaN is not equal to itself, so the two are compared as text.
        return are_numbers and str(failure.got) != str(again.got)

    def _minimal(self, failure: Failure) -> Failure:
        """Empty cells for as long as the solution still fails."""
        while smaller := self._smaller(failure.case.board):
            failure = smaller
        return failure

    def _smaller(self, board: str) -> Failure | None:
        """A failure with fewer cells filled. It tries emptying all, then halves, down to one."""
        filled = [cell for cell, symbol in enumerate(board) if symbol not in _SYMBOLS_THAT_STAY]
        at_once = len(filled)
        while at_once > 0:
            for start in range(0, len(filled), at_once):
                if self._is_out_of_time():
                    return None
                emptied = put(board, dict.fromkeys(filled[start : start + at_once], "."))
                if failure := self._ask_and_record(self._problem.case(emptied)):
                    return failure
            at_once //= 2
        return None
