"""The final answer in free text."""

import json
import math
import random
import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardcheck import find_sudoku
from tests.support import seeded


def each(row_form, between="\n"):
    """A spelling in which each row is written alike. {n} is its number, and {L} its letter."""

    def spell(rows):
        return between.join(
            row_form.format(
                n=n,
                L=chr(64 + n),
                row=row,
                spaced=" ".join(row),
                commas=", ".join(row),
                bars=" | ".join(row),
            )
            for n, row in enumerate(rows, 1)
        )

    return spell


spaced = each("{spaced}")


def in_bands(rows):
    height = math.isqrt(len(rows))
    return "\n\n".join(map(spaced, seeded.rows(rows, height)))


def framed(rows):
    rule = "+" + "---+" * len(rows)
    return f"{rule}\n" + each("| {bars} |", f"\n{rule}\n")(rows) + f"\n{rule}"


def markdown(rows):
    names = [f"C{n}" for n in range(1, len(rows) + 1)]
    head = f"|    | {' | '.join(names)} |\n|{'---|' * (len(rows) + 1)}\n"
    return head + each("| R{n} | {bars} |")(rows)


def header_is_a_row(rows):
    table = each("| {bars} |")(rows).replace("1", "**1**")
    return table.replace("\n", f"\n|{'---|' * len(rows)}\n", 1)


def two_named_rows(rows):
    named = each("Row {n}: {spaced}")(rows).split("\n")
    return "\n".join(map("; ".join, seeded.rows(named, 2)))


def latex(rows):
    body = "".join(f"{' & '.join(row)} \\\\\n\\hline\n" for row in rows)
    return f"$$\n\\begin{{array}}{{|{'c' * len(rows)}|}}\n\\hline\n{body}\\end{{array}}\n$$"


SPELLINGS = {
    "spaced": spaced,
    "packed": each("{row}"),
    "commas": each("{commas}"),
    "Windows lines": each("{spaced}  ", "\r\n"),
    "double spacing": each("{spaced}", "\n\n"),
    "bands": in_bands,
    "framed": framed,
    "Markdown table": markdown,
    "LaTeX": latex,
    "bullets": each("- {spaced}"),
    "quoted": each("> {spaced}"),
    "bold rows": each("**{spaced}**"),
    "bold cells": lambda rows: spaced(rows).replace("1", "**1**"),
    "rows by name": each("Row {n}: {spaced}"),
    "bold names": each("- **Row {n}:** {commas} ✓"),
    "short names": each("R{n}: [{commas}]"),
    "numbered": each("{n}) {spaced}"),
    "notes": each("{spaced}  (row {n})"),
    "names in a line": each("Row {n}: {spaced}", "; "),
    "flat": "".join,
    "slashes": "/".join,
    "escaped lines": each("{spaced}", "\\n"),
    "line breaks": each("{spaced}", "<br>"),
    "JSON rows": json.dumps,
    "JSON cells": lambda rows: json.dumps([list(row) for row in rows]),
    "indented JSON": lambda rows: json.dumps({"grid": [list(row) for row in rows]}, indent=2),
    "LaTeX colours": lambda rows: latex(rows).replace("1", r"\textcolor{red}{1}"),
    "styled cells": lambda rows: spaced(rows).replace("2", '<span style="color:red">2</span>'),
    "lines by name": each("Line {n}: {spaced}"),
    "names and dashes": each("**Row {n}** - {spaced}"),
    "thin spaces": lambda rows: spaced(rows).replace(" ", "\u2009"),
    "full-width commas": lambda rows: spaced(rows).replace(" ", "\uff0c"),
    "boxed cells": lambda rows: latex(rows).replace("1", r"\boxed{1}"),
    "boxed rows": each("$\\boxed{{{spaced}}}$"),
    "a header that is the first row": header_is_a_row,
    "two rows on each line": lambda rows: "\n".join(map(" / ".join, seeded.rows(rows, 2))),
    "two named rows on each line": two_named_rows,
    "code": lambda rows: "grid = [\n" + each("    [{commas}],")(rows) + "\n]",
}
SETTINGS = {
    "alone": "{}",
    "tags": "<answer>{}</answer>",
    "open tag": "<answer>\n{}",
    "other tags": "<solution>{}</solution>",
    "fence": "Here it is:\n```text\n{}\n```\nEach row has 1, 2, 3, 4 once, as does box 2.",
    "words": "The final answer is {}. I checked it 2 times.",
    "bold": "Final answer: **{}**",
    "box": "So: $\\boxed{{{}}}$",
    "Chinese": "答案是{}。完成",
    "Russian": "Ответ{}готово",
    "after": "Solved:\n\n{}\n\nCheck: row 1 is 1 2 3 4...\n1. Rows hold.\n2. So do 4 boxes.",
}
# These spellings are blocks, which words cannot touch on the same line.
BLOCKS = [
    "framed",
    "Markdown table",
    "LaTeX",
    "bullets",
    "quoted",
    "rows by name",
    "bold names",
    "short names",
    "numbered",
    "indented JSON",
    "LaTeX colours",
    "lines by name",
    "notes",
    "names and dashes",
    "a header that is the first row",
]
BOXES = [(2, 2), (3, 3), (4, 4)]


def reply(setting, spelling, rows):
    grid = SPELLINGS[spelling](rows)
    return SETTINGS[setting].format(f"\n{grid}\n" if spelling in BLOCKS else grid)


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_last_board_is_found_and_a_broken_one_never_gives_way_to_a_draft(spelling, setting):
    rng = random.Random(1)
    for box in BOXES * 4:
        side = math.prod(box)
        draft = f"A draft:\n{spaced(seeded.rows(seeded.solved_sudoku(rng, box), side))}\n\nNo.\n"
        answer = seeded.erased(rng, seeded.solved_sudoku(rng, box)[:-1], rng.choice([0, 0.3])) + "2"
        rows, at = seeded.rows(answer, side), rng.randrange(side)
        text = draft + reply(setting, spelling, rows)
        assert find_sudoku(text, box=box) == answer, text
        rows = seeded.rows(seeded.solved_sudoku(rng, box), side)
        for harmed in (rows[at][1:], rows[at] + "1", rows[at][0] + "z" + rows[at][2:], None):
            broken = [*rows[:at], *filter(None, [harmed]), *rows[at + 1 :]]
            text = draft + reply(setting, spelling, broken)
            assert find_sudoku(text, box=box) is None, text


GRID, FLAT = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1", "1234341221434321"
ROWS = seeded.rows(FLAT, 4)
OTHER = "2 1 3 4\n3 4 2 1\n1 2 4 3\n4 3 1 2"
REPLIES = {
    "nothing": ("", None),
    "only words": ("I cannot solve a 4x4 with 1, 2, 3, 4.", None),
    "an empty tag hides a draft": (f"{GRID}\n<answer></answer>", None),
    "what follows the tag does not count": (f"<answer>{GRID}</answer>\n{OTHER}", FLAT),
    "the last tag counts": (f"<answer>{OTHER}</answer> No: <answer>{GRID}</answer>", FLAT),
    "two grids with a gap": (f"{OTHER}\n\n{GRID}", FLAT),
    "two grids without a gap": (f"{OTHER}\n{GRID}", FLAT),
    "a short draft right above": (f"{OTHER[8:]}\n{GRID}", FLAT),
    "a short answer right below": (f"{OTHER}\n{GRID[8:]}", None),
    "bullets of another kind": (each("• {spaced}")(ROWS), FLAT),
    "cut off in the second row": (f"{OTHER}\nRather:\n1 2 3 4\n3 4", None),
    "a full stop is no cell": (f"{GRID[:-2]}.", None),
    "a full stop after a flat board": (f"It is {FLAT}.", FLAT),
    "a row too many": (f"{GRID}\n4 3 2 1", None),
    "a number for a title": (f"7\n{GRID}", FLAT),
    "an ellipsis": (f"{GRID}\n...", FLAT),
    "digits listed above": (f"Using the digits 1, 2, 3, 4:\n{GRID}", FLAT),
    "a corrected row is in doubt": (f"{OTHER}\n\nSo:\n{GRID} -> 4 3 1 2", None),
    "a remark on a row": (f"{GRID} -> done", FLAT),
    "a spoiled row": (f"{OTHER}\nSo:\n1 2 3 4\nthree four\n2 1 4 3\n4 3 2 1\nDone.", None),
    "columns by name": (
        GRID + "\n" + each("Column {n}: {spaced}")(seeded.rows("1324241331424231", 4)),
        FLAT,
    ),
    "boxes by name": (GRID + "\n\n" + each("- Box {n}: {commas} ✓")(["1234"] * 4), FLAT),
    "columns in notes": (GRID + "\n\n" + each("{spaced} (column {n})")(["1324"] * 4), FLAT),
    "columns under a heading": (f"{GRID}\n\n**Check the columns:**\n{OTHER}", FLAT),
    "two rows gone over": (
        f"{GRID}\nRow 1: 1 2 3 4\nRow 2: 3 4 1 2",
        FLAT,
    ),
    "rows out of order": ("Row 2: 3412\nRow 1: 1234\nRow 3: 2143\nRow 4: 4321", None),
    "rows by their ordinals": (
        "First row: 1234\nSecond row: 3412\nThird row: 2143\nFourth row: 4321",
        FLAT,
    ),
    "lettered rows and numbered columns": (
        "  1 2 3 4\n" + each("{L} {spaced}")(ROWS),
        FLAT,
    ),
    "blank cells in a table": (
        "| 1 |   |   |   |\n| 3 | 4 | 1 | 2 |\n|   |   |   | 3 |\n| 4 | 3 | 2 | 1 |",
        "1...3412...34321",
    ),
    "full-width digits": (GRID.translate({ord(d): 0xFF10 + int(d) for d in "1234"}), FLAT),
    "rows under unknown names": (OTHER + "\n\n" + each("Fila {n}: {spaced}")(ROWS), None),
    "rows under names in Chinese": (OTHER + "\n\n" + each("第{n}行\uff1a{spaced}")(ROWS), None),
    "rows among sentences": (
        OTHER + "\n\n" + each("Row {n}: {spaced}", "\nThat fits.\n\n")(ROWS),
        FLAT,
    ),
    "a board after a word on columns": (f"{OTHER}\nAfter column 4: {FLAT}", FLAT),
    "columns on one line": (f"{GRID}\nColumns: 1324 2413 3142 4231", FLAT),
    "rows left out": (f"{OTHER}\nSo:\n1 2 3 4\n...\n4 3 2 1\nDone.", None),
    "a check of columns": (f"{GRID}\n\nColumn check:\n{OTHER}", FLAT),
    "what each row contains": (
        GRID + "\n\n" + each("Row {n} contains {commas} ✓")(ROWS[::-1]),
        FLAT,
    ),
    "the same of every row": (
        GRID + "\n\n" + each("Row {n}: {spaced} present")(["1234"] * 4),
        FLAT,
    ),
    "a rule of underscores": (f"{GRID}\nDone.\n{'_' * 16}", FLAT),
    "emphasis by underscores": (f"It is __{FLAT}__", FLAT),
    "a heading as wide as a row": (f"{GRID}\n#### Verification", FLAT),
    "two grids side by side": ("12.. 1234\n..1. 3412\n.1.3 2143\n4... 4321", None),
    "columns in a sentence": (f"{GRID}\nThe columns are 1324, 2413, 3142, 4231.", FLAT),
    "a question": (f"Is it {FLAT}?", FLAT),
    "coordinates": (
        f"{GRID}\nFilled: " + ", ".join(f"({r},{c})" for r in "1234" for c in "34"),
        FLAT,
    ),
    "a lone surrogate": (f"\ud800 {GRID}", FLAT),
}


@pytest.mark.parametrize("name", REPLIES)
def test_replies(name):
    text, expected = REPLIES[name]
    assert find_sudoku(text, box=(2, 2)) == expected


def test_other_symbols_and_numbers_of_two_digits():
    assert find_sudoku("So: abcd cdab badc dc_a!", box=(2, 2), symbols="ABCD") == "ABCDCDABBADCDC.A"
    flat = seeded.solved_sudoku(random.Random(1), (4, 4))
    rows = seeded.numbers([flat]).reshape(16, 16).tolist()
    text = "Answer: " + "\n".join(" ".join(map(str, row)) for row in rows) + ". Done."
    assert find_sudoku(text, box=(4, 4)) == flat


def test_real_replies(shared):
    lines = (shared / "samples/sudoku/model-replies.jsonl").read_text("utf-8").splitlines()
    without_tags = 0
    for record in map(json.loads, lines):
        text, box = record["reply"], record["box"]
        assert find_sudoku(text, box=box) == record["answer"], text
        if not text.rpartition("<answer>")[2].partition("</answer>")[2].strip(" \n."):
            without_tags += 1
            for gap in ("", "\n"):
                assert find_sudoku(re.sub("</?answer>", gap, text), box=box) == record["answer"], (
                    text
                )
    assert without_tags > 100


@settings(max_examples=1000)
@given(
    st.lists(st.sampled_from([*"1234.?_ \n\r|*<>/\\(:-é\ud800", "Row 1", "<answer>", "1 2 3 4\n"]))
)
def test_no_text_raises(pieces):
    assert re.fullmatch(r"None|[1-4.]{16}", str(find_sudoku("".join(pieces), box=(2, 2))))


@pytest.mark.parametrize(
    "piece",
    [
        "<",
        "<a",
        "1 ",
        "1 a ",
        "(",
        "\n",
        "1\n",
        "x 1234567 ",
        "Row 1: 123456 ",
        "1234567\nx\n",
        "final answer ",
        "</answer><answer>",
        "[think",
        "\\boxed{",
        "\\boxed{1}",
        "<think></think>",
        "\u0316\u0301",
        "1234 3412\n",
    ],
)
def test_a_megabyte_of_anything_is_got_through(piece):
    assert find_sudoku(piece * (1_000_000 // len(piece))) is None


def test_only_text_is_searched():
    with pytest.raises(TypeError, match=r"^text is of type int"):
        find_sudoku(1234)
    assert [find_sudoku(missing) for missing in (None, math.nan, pd.NA)] == [None] * 3


GRID, FLAT = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1", "1234341221434321"
GIVENS = "12....1..1.34..."
GIVEN_GRID = "1 2 0 0\n0 0 1 0\n0 1 0 3\n4 0 0 0"


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        (f"{FLAT}<|im_end|>", FLAT),
        (f"<|start|>assistant<|channel|>final<|message|>{GRID}<|return|>", FLAT),
        (f"{GRID}<\uff5cend\u2581of\u2581sentence\uff5c>", FLAT),
        (f"<think>{GRID}</think> I cannot solve it.", None),
        (f"{GRID}</think>", None),
        (f"<think>I must use <answer> tags.</think>\n{GRID}", FLAT),
        (f"<think>Perhaps\n{GRID}", None),
        (f"<think>Perhaps <answer>{FLAT}", None),
        (f"<think>So <answer>{FLAT}</answer> or", FLAT),
        (f"[THINK]{GRID}[/THINK] I cannot solve it.", None),
        (f"<Thinking>{GRID}", None),
        (f"<seed:think>{OTHER}</seed:think>{GRID}", FLAT),
        (f"<|START_THINKING|>{OTHER}<|END_THINKING|>No idea.", None),
        (f"<reasoning>{GRID}</reasoning>No idea.", None),
        (f"<extended_thinking>{GRID}", None),
        (f"<extended_thinking>{OTHER}</extended_thinking>{GRID}", FLAT),
        (f"<|begin_of_thought|>{GRID}<|end_of_thought|>No idea.", None),
        (f"<|think|>{GRID}", FLAT),
        (f"<|channel>thought\n{GRID}", None),
        (f"<|channel>thought\n{GRID}<channel|>No idea.", None),
        (f"<|channel>thought\n{OTHER}<channel|>{GRID}<turn|>", FLAT),
        (f"◁think▷{GRID}", None),
        (f"◁think▷{OTHER}◁/think▷{GRID}", FLAT),
        (f"<|open|>think<|sep|>{GRID}", None),
        (f"{OTHER}<|close|>think<|sep|><|open|>response<|sep|>{GRID}<|close|>response", FLAT),
        (f"analysisTry\n{GRID}\nassistantfinalNo idea.", None),
        (f"analysisTry\n{OTHER}assistantfinal{GRID}", FLAT),
        (f"<answer>{GRID}</answer>\n<reasoning>{OTHER}</reasoning>\n<|im_end|>", FLAT),
        (f"<answer>{GRID}</answer><think>Hm.</think>That was wrong.", None),
        (f"<think><answer>{GRID}</answer></think>", None),
        (f"{GRID}<think>Hm.</think>", None),
        (f"<solution>{GRID}</solution>\n{OTHER}", FLAT),
        (f"{GRID}\n<solution>There is none.</solution>", None),
        (f"\\boxed{{{GRID}}}\nIt is not\n{OTHER}", FLAT),
        (f"{GRID}\n\\boxed{{\\text{{no solution}}}}", None),
        (f"So r1c3 = \\boxed{{3}}, and then:\n{GRID}", FLAT),
        (f"I will put it in \\boxed{{}}.\n{GRID}", FLAT),
        (f"<final_answer>{GRID}</final_answer>\nMy first try was\n{OTHER}", FLAT),
        (
            f"{GRID}\nThat is my final answer. Each row has 1, 2, 3, 4, each box 1, 2, 3, 4, 2x2.",
            FLAT,
        ),
        (f"{GRID}\nI check the final answer.\nColumns:\n1324\n2413\n3142\n4231", FLAT),
        (f"{GRID}\nSpalten: 1324, 2413, 3142, 4231", FLAT),
        (f"[I think] {GRID}", FLAT),
        (f"<|channel|>analysis<|message|>{GRID}<|end|>", None),
        (f"<|channel|>analysis<|message|>{GRID}<|channel|>final<|message|>No idea.", None),
        (f"<|channel|>analysis<|message|><answer>{GRID}</answer>", FLAT),
        (f"{GRID}\nFinal answer: 1 2 3", None),
        (f"{GRID}\n**Final Answer:**\n```text\n1 2 3 4\n```", None),
        (f"{GRID}\nThe final answer is $\\boxed{{1234}}$", None),
        (f"<answer>{OTHER}</answer> No. Final answer: {FLAT}", FLAT),
        (f"{GRID}\nThat is my final answer.\n\n1. Rows hold.", FLAT),
        (f"{GRID}\nThe final answer is above, with 4 rows.", FLAT),
        (f"<answer>{GRID}</answer> It is in <answer> tags, by rule 1.", FLAT),
        (f"<answer>{GRID}</answer> No: <answer>1", None),
        (f"{GRID} It is in <answer> tags.", None),
        (f"{GRID}\n\nQuestion: .... 3... .... ..2.", FLAT),
        (f"{GRID}\nOr: 12.. .... .1.3 ....", "12.......1.3...."),
        (f"{GRID}\n----", FLAT),
        (each("| {bars} |")(["1234", *ROWS]).replace("\n", "\n|---|---|---|---|\n", 1), FLAT),
        (each("| {bars} |")(["1234", *ROWS[1:]]).replace("\n", "\n|-|-|-|-|\n", 1), FLAT),
        (f"All done.{GRID}", FLAT),
        (f"Each row has 1-4.\n{GRID}", FLAT),
        (f'{{"solution": "{FLAT}", "puzzle": "{GIVENS}"}}', FLAT),
        (f"{GRID}\nsolves the puzzle\n{GIVEN_GRID}", FLAT),
        (f"{GRID}\n\n{GIVEN_GRID}", FLAT),
        (f"{GRID}\n{GIVEN_GRID}", FLAT),
        (f"The puzzle is\n{GIVEN_GRID}\nLet me start with", None),
        (f"{GRID}\nNo:\n{GRID[:-8]}\nfor {GIVENS}", None),
    ],
)
def test_the_replies_of_todays_models(reply, answer):
    assert find_sudoku(reply, box=(2, 2), givens=GIVENS) == answer


@pytest.mark.parametrize("mark", ["x", "X", "*", "?", "-", "-1", "00", "null", "□", "None"])
def test_the_marks_for_empty_that_files_may_use(mark):
    grid = "_ 2 3 _\n3 4 1 2\n2 _ _ _\n4 3 2 1".replace("_", mark)
    assert find_sudoku(f"So far:\n{grid}\nThat is all.", box=(2, 2)) == ".23.34122...4321"
    # One letter or dash alone is more likely a slip.
    alone = None if mark in "xX-□" else FLAT.replace("4", ".", 1)
    assert find_sudoku(GRID.replace("4", mark, 1), box=(2, 2)) == alone
    for row in (" ".join([mark] * 4), f"| {' | '.join([mark] * 4)} |"):
        grid = "\n".join(
            row if at == 2 else row.replace(mark, "{}").format(*ROWS[at]) for at in range(4)
        )
        assert find_sudoku(f"{OTHER}\nSo:\n{grid}", box=(2, 2)) == "12343412....4321", grid
    if len(mark) == 1:
        flat = "123.34122...4321"
        assert find_sudoku(f"So far: {flat.replace('.', mark)}", box=(2, 2)) == flat


def test_a_puzzle_that_is_restated_over_and_over_is_passed_over():
    reply = f"{GRID}\n" + f"{GIVEN_GRID}\n" * 20_000
    assert find_sudoku(reply, box=(2, 2), givens=GIVENS) == FLAT
