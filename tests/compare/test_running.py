"""compare survives solutions that print, exit, hang or keep state."""

import io
import logging
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from boardcheck import compare, is_valid_sudoku, num_rook_captures, valid_tic_tac_toe
from boardcheck._compare import progress
from tests.compare.right_solutions import rook_with_steps, sudoku_with_sets, tic_tac_toe_with_lines

POSITIONS = ["X........", "O........", "XO......."]


def test_only_the_output_for_the_reported_board_is_kept(capsys):
    def chatty(board):
        print(board)
        print("é\ud800", file=sys.stderr)
        sys.stdout.buffer.flush()
        return True

    found = compare(chatty, valid_tic_tac_toe)
    assert found.output == f"{found.board}\né\\ud800\n"
    assert capsys.readouterr() == ("", "")


def test_logging_that_was_set_up_earlier_is_captured(capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [logging.StreamHandler()])
    found = compare(lambda board: logging.error("inside"), valid_tic_tac_toe, boards=POSITIONS)
    logging.error("outside")
    assert (found.output, capsys.readouterr().err) == ("inside\n", "outside\n")


def test_long_output_is_cut():
    found = compare(lambda board: print("line\n" * 100_000), valid_tic_tac_toe, boards=POSITIONS)
    assert found.output.startswith("line\n" * 600)
    assert len(found.output) < 3100
    assert len(str(found).splitlines()) < 80


def test_other_threads_keep_their_output_and_the_streams_come_back(capsys):
    streams = sys.stdin, sys.stdout, sys.stderr
    all_running = threading.Barrier(3, timeout=60)

    def output_of(name):
        def solution(board):
            all_running.wait()
            print(name)
            all_running.wait()

        return compare(solution, valid_tic_tac_toe, boards=["." * 9], timeout=60).output

    with ThreadPoolExecutor(2) as pool:
        outputs = pool.map(output_of, ["one", "two"])
        # The board is asked about three times: once, and then twice to look for state.
        for _ in range(3):
            all_running.wait()
            print("main")
            all_running.wait()
        assert list(outputs) == ["one\n", "two\n"]
    assert capsys.readouterr().out == "main\n" * 3
    assert (sys.stdin, sys.stdout, sys.stderr) == streams


def test_without_a_timeout_nothing_is_captured(capsys):
    found = compare(lambda board: print("hello"), valid_tic_tac_toe, boards=POSITIONS, timeout=None)
    assert found.output == ""
    assert "hello" in capsys.readouterr().out


def raising(error):
    def solution(board):
        raise error

    return solution


@pytest.mark.parametrize(
    ("solution", "error"),
    [
        (lambda board: sys.exit(0), SystemExit),
        (lambda board: input(), EOFError),
        (lambda board: sys.stdout.close() or print(1 / 0), ZeroDivisionError),
        (raising(GeneratorExit), GeneratorExit),
    ],
)
def test_any_exception_is_an_answer(solution, error):
    assert type(compare(solution, valid_tic_tac_toe).got) is error


def test_ctrl_c_stops_it_and_leaves_nothing_behind():
    stdout, threads = sys.stdout, threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        compare(raising(KeyboardInterrupt), is_valid_sudoku)
    assert (sys.stdout, threading.active_count()) == (stdout, threads)


def loops(board):
    while True:
        pass


def loops_and_catches_exceptions(board):
    while True:
        try:
            time.sleep(0.001)
        except Exception:
            continue


def loops_and_catches_everything(board):
    while True:
        try:
            while True:
                print("still here")
        except BaseException:
            continue


def answers_too_late(board):
    try:
        loops(board)
    except BaseException:
        return tic_tac_toe_with_lines(board)


@pytest.mark.parametrize(
    "solution",
    [loops, loops_and_catches_exceptions, loops_and_catches_everything, answers_too_late],
)
@pytest.mark.parametrize("in_another_thread", [False, True])
def test_a_solution_that_hangs_costs_three_timeouts(solution, in_another_thread):
    calls = []

    def counted(board):
        calls.append(board)
        return solution(board)

    def run():
        return compare(counted, valid_tic_tac_toe, timeout=0.05)

    with ThreadPoolExecutor(1) as pool:
        found = pool.submit(run).result() if in_another_thread else run()
    assert (type(found.got), found.board, len(calls)) == (TimeoutError, ["   "] * 3, 3)
    assert found.groups == {"valid": False, "turn_order": False, "two_winners": False}
    assert "not finished, because of timeouts: move_after_win" in str(found)


def test_a_timeout_shows_where_the_solution_was_and_spares_the_other_groups():
    def hangs_on_boxes(board):
        return loops(board) if board[0][0] == board[1][1] == "5" else sudoku_with_sets(board)

    boards = ["5.3......" + ".5......." + "." * 62 + "1", "11" + "." * 79, "." * 81]
    found = compare(hangs_on_boxes, is_valid_sudoku, boards=boards, timeout=0.3)
    assert found.groups == {"valid": True, "box": False, "several_rules": True}
    assert "in loops" in str(found)


def test_state_in_a_global_is_named():
    total = 0

    def adds_up(board):
        nonlocal total
        total += rook_with_steps(board)
        return total

    found = compare(adds_up, num_rook_captures)
    assert "between calls" in str(found)
    assert "global variable" in str(found)
    # In a second run no board passes, but the wrong answers differ.
    assert "between calls" in str(
        compare(adds_up, num_rook_captures, boards=["8/8/8/p2R4/8/8/8/8"])
    )
    assert found.got != found.expected == num_rook_captures(found.board)


def test_state_that_only_an_invalid_board_leaves_is_found():
    is_valid = True

    def never_resets(board):
        nonlocal is_valid
        is_valid = is_valid and tic_tac_toe_with_lines(board)
        return is_valid

    assert "between calls" in str(compare(never_resets, valid_tic_tac_toe))


def test_a_failure_that_does_not_happen_again_is_state():
    answers = iter([False])
    found = compare(lambda board: next(answers, True), valid_tic_tac_toe, boards=["X........"])
    assert (found.board, found.got) == (["X  ", "   ", "   "], False)
    assert "between calls" in str(found)


def test_making_a_board_smaller_adds_no_group():
    found = compare(lambda board: True, valid_tic_tac_toe, boards=["XXXOOOX.."])
    assert found.groups == {"two_winners": False}


def test_a_timeout_error_of_the_solutions_own_is_just_an_exception():
    assert "It raised TimeoutError" in str(compare(raising(TimeoutError), valid_tic_tac_toe))


def test_a_plain_mistake_is_not_called_state():
    assert "between calls" not in str(compare(lambda board: True, valid_tic_tac_toe))


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("stream", "is_shown"), [(Terminal, True), (io.StringIO, False)])
def test_a_slow_run_shows_its_progress_only_to_a_person(monkeypatch, stream, is_shown):
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_IT_SHOWS", 0)
    monkeypatch.setattr(sys, "stderr", stream())
    assert compare(tic_tac_toe_with_lines, valid_tic_tac_toe, boards=POSITIONS)
    assert ("0 of 3 boards\r" in sys.stderr.getvalue()) == is_shown
    assert sys.stderr.getvalue().endswith("  \r") == is_shown
