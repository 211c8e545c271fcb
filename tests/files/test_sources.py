"""Files as they are saved: encodings, line endings, gzip, other formats, and limits."""

import gzip
import io
import itertools
import json
import random
import zipfile

import pytest

from boardcheck import BoardError, read_boards
from tests.support.boards import PUZZLE, ROWS
from tests.support.errors import refusal
from tests.support.processes import linux_only, posix_only, run, run_python

GRID = "\n".join(ROWS)
SAMPLES = {
    "text": f"Énigme n° 1 \N{EN DASH} 2026\n{GRID}\n\n{PUZZLE[1:]}\n",
    "csv": f"lösung,puzzle\n€5,{PUZZLE}\nnaïve,{PUZZLE[1:]}\n",
    "json": json.dumps({"titré": [ROWS, PUZZLE[1:]]}, indent=1, ensure_ascii=False),
}
KNOWN, TO_BE_NAMED = ["utf-8", "utf-8-sig", "utf-16"], ["utf-16-le", "utf-32", "cp1252"]


def read(source, encoding=None):
    entries = read_boards(source, "sudoku", encoding=encoding)
    return [(entry.line, entry.text, entry.board, str(entry.error)) for entry in entries]


class Trickle(io.RawIOBase):
    """A pipe that gives one byte at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def read(self, size):
        return self.data.read(1)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", KNOWN + TO_BE_NAMED)
@pytest.mark.parametrize("sample", SAMPLES)
def test_however_it_is_saved(sample, encoding, ending, tmp_path):
    clean = read(io.StringIO(SAMPLES[sample]))
    assert [board for _, _, board, _ in clean] == [PUZZLE, None]
    data = SAMPLES[sample].replace("\n", ending).encode(encoding)
    path, name = tmp_path / "boards.xlsx", encoding if encoding in TO_BE_NAMED else None
    for saved in (data, gzip.compress(data), gzip.compress(data[:99]) + gzip.compress(data[99:])):
        path.write_bytes(saved)
        assert read(path, name) == read(str(path), name) == read(Trickle(saved), name) == clean
    with io.TextIOWrapper(io.BytesIO(data), encoding, newline="") as file:
        assert (read(file), file.closed) == (clean, False)


@pytest.mark.parametrize("encoding", TO_BE_NAMED)
def test_no_encoding_is_guessed(encoding, tmp_path):
    (path := tmp_path / "boards").write_bytes(SAMPLES["text"].encode(encoding))
    assert "not text in UTF-8; name its encoding, as in encoding=" in str(refusal(read, path))
    status, _, errors = run("sudoku", path)
    assert (status, "--encoding" in errors) == (2, True)
    assert "2 boards: 1 fine" in run("sudoku", path, "--encoding", encoding)[1]


def test_a_byte_order_mark_counts_before_the_name():
    marked = io.BytesIO(SAMPLES["text"].encode("utf-8-sig"))
    assert read(marked, "cp1252") == read(io.StringIO(SAMPLES["text"]))


def zipped():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("sheet.xml", PUZZLE)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (zipped(), "workbook"),
        (b"PAR1\x15\x04" + b"\0" + PUZZLE.encode(), "Parquet, save it as text or CSV"),
        (gzip.compress(gzip.compress(b"")), "not text"),
        (random.Random(1).randbytes(999), "not text"),
        (bytes(999) + b"1", "not text"),
        (b"\x1f\x8b" + bytes(20), "damaged gzip"),
        (gzip.compress(b"1" * (2 << 20)), "over 1 MiB in line 1"),
        (gzip.compress(b"[" + b" " * (1 << 20)) * 300, "over 256 MiB"),
        (gzip.compress(b"[[\n") + gzip.compress(b" " * (1 << 19) + b"\n") * 600, "JSON Lines"),
        (gzip.compress(b"123456789 #".ljust(1 << 19, b"z") + b"\n") * 600, "no clear break"),
        (b"[" * 100_000, "over 200 levels deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, words):
    error = refusal(read, io.BytesIO(data))
    assert (error.code, str(error)[:7], words in str(error)) == ("layout", "source ", True)


def test_the_boards_before_the_damage_still_arrive():
    entries = read_boards(io.BytesIO(gzip.compress(f"{PUZZLE}\n".encode() * 50)[:-4]), "sudoku")
    assert [next(entries).board for _ in range(50)] == [PUZZLE] * 50
    with pytest.raises(BoardError, match="damaged gzip"):
        next(entries)


def test_ctrl_c_does_not_wait_for_the_lines_that_were_read_ahead():
    class Interrupted(io.StringIO):
        def read(self, size):
            if text := super().read(size):
                return text
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        next(read_boards(Interrupted(f"{PUZZLE}\n" * 50), "sudoku"))


def test_a_file_opened_in_the_wrong_encoding():
    file = io.TextIOWrapper(io.BytesIO(PUZZLE.encode("utf-16")), "utf-8")
    assert "'rb'" in str(refusal(read, file))


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        pytest.param("", f"{GRID}\n\n", id="grids"),
        pytest.param("", f"# the next one\n{GRID}\n", id="grids that are parted by comments"),
        pytest.param(
            f"name,grid,,\nAnn,{PUZZLE},,5\n", f"Bob,{PUZZLE},,\n", id="a cell beside a table"
        ),
    ],
)
def test_an_endless_source_streams(start, repeated):
    class Endless:
        texts = itertools.chain([start + repeated], itertools.repeat(repeated))

        def read(self, size):
            return next(self.texts)

    entries = itertools.islice(read_boards(Endless(), "sudoku"), 5000)
    assert [entry.board for entry in entries] == [PUZZLE] * 5000


def test_bad_arguments_fail_at_the_call(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_boards(tmp_path / "absent", "sudoku")
    with pytest.raises(TypeError, match=r"^source"):
        read_boards(3, "sudoku")
    for game, options, name in [
        ("chess", {}, "game"),
        ("sudoku", {"column": -1}, "column"),
        ("sudoku", {"encoding": "base64"}, "encoding"),
        ("rook", {"box": (2, 2)}, "box"),
        ("sudoku", {"shape": (4, 4)}, "shape"),
    ]:
        with pytest.raises(ValueError, match=f"^{name}"):
            read_boards(io.StringIO(), game, **options)


@linux_only
def test_a_long_string_in_json_takes_little_more_than_its_own_size(tmp_path):
    size = 40_000_000
    path = tmp_path / "long.json"
    path.write_text(json.dumps({"note": "1\n" * (size // 3), "puzzle": PUZZLE}), encoding="utf-8")
    code = f"""
        import boardcheck
        from benchmarks.memory import peak_rise
        read = lambda: print(len(list(boardcheck.read_boards({str(path)!r}, "sudoku"))))
        print(peak_rise(read) < {3 * size})
    """
    assert run_python(code).split()[-1] == "True"


def test_json_lines_with_ever_new_keys():
    keys = ({f"key {row} {at}": at for at in range(300)} for row in range(300))
    text = "\n".join(json.dumps({"puzzle": PUZZLE} | each) for each in keys)
    assert [board for _, _, board, _ in read(io.StringIO(text))] == [PUZZLE] * 300


@posix_only
def test_a_signal_is_answered_while_json_that_is_all_read_is_searched():
    code = """
        import io, boardcheck
        from tests.support import ctrl_c

        class Source(io.StringIO):
            def read(self, size):
                if not (text := super().read(size)):
                    ctrl_c.press_at_check(10)
                return text

        text = "[" + "[[1], {}]," * 2_000_000 + '"%s"]' % ("." * 81)
        entries = boardcheck.read_boards(Source('{"a": %s}' % text), "sudoku")
        try:
            next(entries)
        except KeyboardInterrupt:
            # Had the search gone on to its end, there would be entries left.
            print(list(entries))
    """
    assert run_python(code) == "[]"
