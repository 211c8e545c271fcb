"""Workbooks that are damaged, or made to exhaust memory, and files that only look like one."""

import io
import random
import zipfile

import pytest

from boardcheck import BoardError, read_boards
from tests.support import workbooks
from tests.support.boards import PUZZLE
from tests.support.errors import refusal
from tests.support.processes import linux_only, posix_only, read_under_a_memory_cap, run, run_python
from tests.support.workbooks import edited, grid, ods, ods_cell, ods_row, xls, xlsx, zipped

SHEETS = {"Sheet": grid(PUZZLE)}
SHEET_PART = "xl/worksheets/sheet1.xml"
LONG_TEXT = "x" * 32_000


def boards(book):
    return [entry.board for entry in read_boards(io.BytesIO(book), "sudoku")]


def with_main_part(path):
    return edited(xlsx(SHEETS), "_rels/.rels", "xl/workbook.xml", path)


def with_shared_strings(strings):
    parts = workbooks.unzipped(xlsx(SHEETS))
    return zipped({**parts, "xl/sharedStrings.xml": f"<sst>{strings}</sst>"})


def ods_of_rows(rows):
    return workbooks.ods_of_tables(f'<table:table table:name="Sheet">{rows}</table:table>')


def with_changed_digit():
    book = zipped(workbooks.unzipped(xlsx(SHEETS)), zipfile.ZIP_STORED)
    return book.replace(b"<v>4</v>", b"<v>5</v>", 1)


def with_string_cut_short():
    """The last shared string claims formatting that is not there."""
    return xls({"Sheet": {(1, 1): "~"}}).replace(b"\x01\x00\x00~", b"\x01\x00\x08~")


UNREADABLE = {
    "zip": (lambda: zipped({"boards.txt": PUZZLE}), "not a workbook; unpack it"),
    "docx": (lambda: with_main_part("word/document.xml"), "is a Word document"),
    "pptx": (
        lambda: with_main_part("ppt/presentation.xml"),
        "is a document that is not a workbook",
    ),
    "xlsb": (lambda: with_main_part("xl/workbook.bin"), "save it as .xlsx"),
    "odt": (lambda: edited(ods(SHEETS), "mimetype", "spreadsheet", "text"), "not a workbook"),
    "doc": (lambda: workbooks.with_stream_renamed("WordDocument"), "is a Word document"),
    "locked xlsx": (lambda: workbooks.with_stream_renamed("EncryptedPackage"), "password"),
    "locked ods": (
        lambda: edited(ods(SHEETS), "META-INF/manifest.xml", "><", "><manifest:encryption-data/><"),
        "password",
    ),
    "half an xlsx": (lambda: xlsx(SHEETS)[:2000], "is a damaged workbook"),
    "half an xls": (lambda: xls(SHEETS)[:2000], "is a damaged workbook"),
    "half an ods": (lambda: ods(SHEETS)[:500], "is a damaged workbook"),
    "changed digit": (with_changed_digit, "checksum"),
    "string cut short": (with_string_cut_short, "is a damaged workbook"),
    "cell twice": (lambda: edited(xlsx(SHEETS), SHEET_PART, '"C1"', '"E1"'), "row 1 has two"),
    "name twice": (
        lambda: workbooks.ods_of_tables(2 * workbooks.ods_table("Sheet", grid(PUZZLE))),
        "two sheets have the same name",
    ),
}


@pytest.mark.parametrize(("make", "complaint"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_refusal_names_its_cause(make, complaint):
    error = refusal(boards, make())
    assert (error.code, str(error)[:7]) == ("layout", "source ")
    assert complaint in str(error)


def test_the_command_goes_on_after_a_damaged_workbook(tmp_path):
    (tmp_path / "bad.xlsx").write_bytes(xlsx(SHEETS)[:2000])
    (tmp_path / "good.xlsx").write_bytes(xlsx(SHEETS))
    status, output, errors = run("sudoku", "bad.xlsx", "good.xlsx", cwd=tmp_path)
    assert (status, "1 fine" in output) == (2, True)
    assert "bad.xlsx: the file is a damaged workbook" in errors


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_a_changed_byte_gives_boards_or_a_refusal_and_no_noise(write, capfd):
    rng, sound, refusals = random.Random(1), write(SHEETS), 0
    for _ in range(300):
        book = bytearray(sound)
        book[rng.randrange(4, len(book))] ^= 1 << rng.randrange(8)
        try:
            read = boards(bytes(book))
        except BoardError:
            refusals += 1
        else:
            assert read == [PUZZLE] or write is xls  # An .xls has no checksum.
    assert refusals > 0
    assert capfd.readouterr().err == ""


def long_text_everywhere():
    cell = '<c t="s"><v>0</v></c>'
    book = with_shared_strings(f"<si><t>{LONG_TEXT}</t></si>")
    return edited(
        book, SHEET_PART, "</sheetData>", f"<row>{cell * 1000}</row>" * 100 + "</sheetData>"
    )


def long_font_name_in_every_style():
    book = edited(xlsx(SHEETS), "xl/styles.xml", "Calibri", LONG_TEXT)
    return edited(book, "xl/styles.xml", "</cellXfs>", '<xf fontId="0"/>' * 100_000 + "</cellXfs>")


def one_part_as_many_sheets():
    book = edited(xlsx(SHEETS), SHEET_PART, "<sheetData>", "<sheetData>" + " " * 10**7)
    sheets = "".join(f'<sheet name="{number}" r:id="rId1"/>' for number in range(2000))
    return edited(book, "xl/workbook.xml", "</sheets>", sheets + "</sheets>")


def padded(book, part, megabytes):
    """The book with a great many spaces at the start of a part."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in workbooks.unzipped(book).items():
            with archive.open(name, "w") as packed:
                for _ in range(megabytes if name == part else 0):
                    packed.write(b" " * 2**20)
                packed.write(content.encode())
    return file.getvalue()


def with_understated_size():
    book = padded(xlsx(SHEETS), SHEET_PART, 5)
    size = zipfile.ZipFile(io.BytesIO(book)).getinfo(SHEET_PART).file_size
    return book.replace(size.to_bytes(4, "little"), (5000).to_bytes(4, "little"))


TOO_LARGE, TOO_SPARSE = "unpacks to over 512 MiB", "too far apart"
BOMBS = {
    "xlsx of spaces": (lambda: padded(xlsx(SHEETS), SHEET_PART, 512), TOO_LARGE),
    "xlsx that understates its size": (with_understated_size, "larger than its declared"),
    "xlsx of empty strings": (lambda: with_shared_strings("<si/>" * 3 * 10**7), TOO_LARGE),
    "xlsx of one string": (long_text_everywhere, TOO_LARGE),
    "xlsx of one font": (long_font_name_in_every_style, TOO_LARGE),
    "xlsx of one part": (one_part_as_many_sheets, "its parts overlap"),
    "xls of one string": (
        lambda: xls({"Sheet": workbooks.placed([[LONG_TEXT] * 200] * 200)}),
        TOO_LARGE,
    ),
    "xls with a far-off cell": (
        lambda: xls({"Sheet": grid(PUZZLE) | {(2**16, 256): "note"}}),
        TOO_SPARSE,
    ),
    "ods of one cell": (lambda: ods_of_rows(ods_row(ods_cell(5, 9000), 9000)), TOO_LARGE),
    "ods of one string": (lambda: ods_of_rows(ods_row(ods_cell(LONG_TEXT, 9), 9000)), TOO_LARGE),
}


@linux_only
@pytest.mark.parametrize(("make", "complaint"), BOMBS.values(), ids=BOMBS)
def test_a_small_workbook_cannot_exhaust_memory(make, complaint, tmp_path):
    book = make()
    assert len(book) < 2**22
    message, _ = read_under_a_memory_cap(book, tmp_path)
    assert complaint in message


@linux_only
def test_white_space_just_within_the_limit_is_read(tmp_path):
    assert next(read_under_a_memory_cap(padded(xlsx(SHEETS), SHEET_PART, 511), tmp_path)) == [
        PUZZLE
    ]


@linux_only
@pytest.mark.parametrize(
    "far_off",
    [{(2**20, 2**14): "note"}, {(row, 2**14): "note" for row in range(20, 20_000)}],
    ids=["one cell", "a column"],
)
def test_far_off_cells_in_an_xlsx_cost_nothing(far_off, tmp_path):
    read, megabytes = read_under_a_memory_cap(xlsx({"Sheet": grid(PUZZLE) | far_off}), tmp_path)
    assert (read, megabytes < 30) == ([PUZZLE], True)


@pytest.mark.parametrize("write", [xls, ods])
def test_a_note_some_way_off_is_no_reason_to_refuse(write):
    assert boards(write({"Sheet": grid(PUZZLE) | {(5000, 100): "note"}})) == [PUZZLE]


@posix_only
def test_ctrl_c_is_answered_while_a_workbook_is_unpacked(tmp_path):
    # The sheet ends in damage. A reading that gets that far is refused, and starts again.
    book = edited(xlsx(SHEETS), SHEET_PART, "</sheetData>", "<row/>" * 10**7)
    (tmp_path / "book").write_bytes(book)
    code = f"""
        import contextlib, io, boardcheck
        from tests.support import ctrl_c

        class Source(io.FileIO):
            def read(self, size):
                if not (data := super().read(size)):
                    ctrl_c.press_at_check(3)
                return data

        try:
            while True:
                with Source({str(tmp_path / "book")!r}) as file:
                    with contextlib.suppress(boardcheck.BoardError):
                        list(boardcheck.read_boards(file, "sudoku"))
        except KeyboardInterrupt as interrupt:
            print("interrupted", interrupt.__context__)
    """
    assert run_python(code) == "interrupted None"
