"""A file within the limits is read in bounded memory, and one past them is refused."""

import gzip
import io

import pytest

from boardcheck import read_boards
from tests.support.boards import PUZZLE, ROWS
from tests.support.errors import refusal
from tests.support.processes import linux_only, posix_only, read_under_a_memory_cap, run_python
from tests.support.reading import found

ABREAST = "".join(",".join([",".join(row).replace(".", "") + ","] * 8000) + "\n" for row in ROWS)
TOO_LONG = "over 4,000,000 lines or 64 MiB with no board or no clear break, starting at line 1"


def test_json_may_nest_200_deep_and_no_more():
    def nested(depth):
        return '{"a":' * depth + f'"{PUZZLE}"' + "}" * depth

    assert found(nested(200)) == [PUZZLE]
    for depth in (201, 100_000):
        assert "nested over 200 levels deep" in str(refusal(found, nested(depth)))


def test_a_line_may_have_a_mebibyte_and_no_more():
    def after_a_line(length):
        return [
            each.board
            for each in read_boards(io.StringIO(f"{'z'.ljust(length)}\n{PUZZLE}"), "sudoku")
        ]

    assert after_a_line(2**20) == [PUZZLE]
    assert "over 1 MiB in line 1" in str(refusal(after_a_line, 2**20 + 1))


@linux_only
@pytest.mark.parametrize("line", [b"\n", b",,,,,,,,\n"])
def test_lines_without_end_are_refused(line, tmp_path):
    message, _ = read_under_a_memory_cap(gzip.compress(line * 10**6) * 100, tmp_path)
    assert TOO_LONG in message


@linux_only
def test_thousands_of_grids_side_by_side(tmp_path):
    boards, megabytes = read_under_a_memory_cap(ABREAST.encode(), tmp_path)
    assert (boards, megabytes < 100) == ([PUZZLE] * 8000, True)


@posix_only
def test_ctrl_c_is_answered_while_grids_are_placed():
    code = """
        import io, boardcheck
        from tests.files.test_limits import ABREAST
        from tests.support import ctrl_c

        class Source(io.StringIO):
            def read(self, size):
                if not (text := super().read(size)):
                    ctrl_c.press_at_check(30)
                return text

        entries = boardcheck.read_boards(Source(ABREAST), "sudoku")
        try:
            next(entries)
        except KeyboardInterrupt:
            print(list(entries))
    """
    assert run_python(code) == "[]"
