import csv
import io
import json
import os
import random
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import boardcheck
from tests.support import seeded
from tests.support.boards import ANSWER, PUZZLE, put
from tests.support.processes import COMMAND, ROOT, linux_only, posix_only, run, run_python

REPEAT = "4..4" + "." * 77
MIXED = f"{PUZZLE}\n{REPEAT}\n{put(PUZZLE, 22, '?')}\n"


def test_findings_are_named_by_file_and_line():
    assert run("sudoku", text=MIXED) == (
        1,
        "<stdin>:2: 4 appears twice in row 1: r1c1, r1c4\n"
        "<stdin>:3: row 3, column 5 of the board is '?'; expected 1-9, or '.' for an empty cell\n"
        "3 boards: 1 fine, 1 invalid, 1 malformed\n",
        "",
    )
    assert run("sudoku", "-", text=PUZZLE) == (0, "1 board: 1 fine\n", "")


@pytest.mark.parametrize(
    ("game", "make"), [("sudoku", seeded.sudoku), ("tic-tac-toe", seeded.played)]
)
def test_fine_boards_in_a_long_list_are_counted_as_if_they_were_listed(game, make):
    rng = random.Random(1)
    boards, lines = seeded.several(300, make), []
    while len(lines) < 6000:
        board = rng.choice(boards)
        odd = [board[:-1], board[:5], f"# {board}", "-" * len(board), board.replace(".", " "), ""]
        lines += [*rng.choices(boards, k=rng.randrange(40)), rng.choice(odd)]
    status, listed, _ = run(game, "--verbose", text="\n".join(lines))
    is_verbose = re.compile(r": fine$|:\d+: not checked: ").search
    findings = [line for line in listed.splitlines(keepends=True) if not is_verbose(line)]
    assert run(game, text="\n".join(lines)) == (status, "".join(findings), "")


@pytest.mark.parametrize("space", ["", " "])
def test_fine_titled_grids_are_counted_as_if_they_were_listed(space):
    rng, lines = random.Random(1), []
    for number, board in enumerate(seeded.several(1500, seeded.sudoku)):
        rows = [space.join(row) for row in seeded.rows(board, 9)]
        odd = [rows[1:], [*rows, "by Ann"], [*rows[:8], "_" * 9], [*rows, rows[0]]]
        lines += [
            f"Grid {number}",
            *(rng.choice(odd) if number % 9 == 0 else rows),
            *[""] * (number % 3),
        ]
    listed = run("sudoku", "--verbose", text="\n".join(lines))[1].splitlines()
    findings = [line for line in listed if not re.search(r": fine |:\d+: not checked", line)]
    assert run("sudoku", text="\n".join(lines))[1].splitlines() == findings


def test_a_file_that_is_all_fine_needs_no_reports(tmp_path):
    (path := tmp_path / "fine.txt").write_text(PUZZLE, encoding="utf-8")
    code = f"""
        import sys, boardcheck._cli
        sys.argv[1:] = ["sudoku", {str(path)!r}]
        boardcheck._cli.main()
        print([name for name in ("boardcheck._reports", "csv", "html") if name in sys.modules])
    """
    assert run_python(code).splitlines() == ["1 board: 1 fine", "[]"]


def test_the_manual_shows_what_the_command_prints():
    status, output, _ = run("sudoku", "examples/club.txt")
    assert (status, output in (ROOT / "docs/command.md").read_text("utf-8")) == (1, True)


def test_the_installed_script_gives_its_version():
    script = Path(sysconfig.get_path("scripts")) / "boardcheck"
    output = subprocess.check_output(
        [script, "--version"], env=os.environ | {"BOARDCHECK_SIMD": "scalar"}, encoding="utf-8"
    )
    assert output == f"boardcheck {boardcheck.__version__} (vector path: scalar)\n"


def test_the_samples(shared):
    for sample in json.loads((shared / "samples/expected.json").read_text("utf-8")):
        flags = [
            f"--{name}={'x'.join(map(str, v)) if name == 'box' else v}"
            for name, v in sample["options"].items()
        ]
        status, output, _ = run(sample["game"], shared / "samples" / sample["file"], *flags)
        assert status == 0
        assert f"{sample.get('valid', sample['boards']):,} fine" in output
        assert "captures" not in sample or f"{sample['captures']} captures in all" in output


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_checking_an_answer_key(form):
    other = seeded.solved_sudoku(random.Random(1))
    rows = [(PUZZLE, ANSWER), (PUZZLE, put(ANSWER, 0, ".")), (PUZZLE, other), ("", ANSWER)]
    text = {
        "csv": "puzzle,solution\n" + "\n".join(map(",".join, rows)),
        "jsonl": "\n".join(json.dumps({"puzzle": p, "solution": s}) for p, s in rows),
    }[form]
    assert "not checked: column 'solution'" in run("sudoku", text=text)[1]
    for flags in (["--column", "solution", "--givens", "puzzle"], ["--givens", "1"]):
        status, output, _ = run("sudoku", *flags, text=text)
        assert (status, output.splitlines()[-1]) == (
            1,
            "4 boards: 1 fine, 1 invalid, 1 malformed, 1 unfinished",
        )
        assert all(
            words in output for words in ("still empty", "was changed", "the puzzle is blank")
        )


def test_unique_keeps_the_order_of_the_file():
    rng = random.Random(1)
    kinds = {seeded.minimal_puzzle(rng): 1, PUZZLE: 2, seeded.IMPOSSIBLE: 0, REPEAT: 0}
    boards = rng.choices(list(kinds), k=3000)
    status, output, _ = run("sudoku", "--unique", "--format", "jsonl", text="\n".join(boards))
    records = [json.loads(line) for line in output.splitlines()]
    assert [(r["line"], len(r["solutions"])) for r in records] == [
        *enumerate(map(kinds.get, boards), 1)
    ]
    assert status == 1


def test_a_board_that_runs_out_of_time_is_undecided():
    flags = ["sudoku", "--box", "5x5", "--unique", "--timeout", "1e-9"]
    status, output, _ = run(*flags, text="." * 625)
    assert (status, output.splitlines()[-1]) == (1, "1 board: 0 fine, 1 undecided")
    assert (
        json.loads(run(*flags, "--format=jsonl", text="." * 625)[1])["error"]["code"] == "timeout"
    )


def test_the_other_games():
    flags = ["--shape", "3x4", "-k", "3", "--first", "O", "--rules", "misere"]
    assert "O moves first" in run("tic-tac-toe", *flags, text="X...........")[1]
    fens = "8/3p4/8/p2R1Bp1/8/8/8/8\n8/8/8/8/8/8/8/8"
    status, output, _ = run("rook", text=fens)
    assert (status, output.splitlines()[0]) == (1, "<stdin>:1: 2 captures: a5, d7")
    assert "--rook white" in output
    assert run("rook", "--rook", "white", text=fens)[0] == 0


def test_jsonl_and_csv_have_a_record_for_every_board():
    _, output, summary = run("sudoku", "--format", "jsonl", text=MIXED)
    fine, repeat, bad = map(json.loads, output.splitlines())
    assert repeat == {
        "file": "<stdin>",
        "line": 2,
        "verdict": "invalid",
        **boardcheck.explain_sudoku(REPEAT).to_dict(),
        "title": None,
        "board": REPEAT,
    }
    assert (fine["valid"], bad["error"]["code"], summary[:8]) == (True, "cell", "3 boards")
    rows = csv.DictReader(io.StringIO(run("sudoku", "--format", "csv", text=MIXED)[1]))
    assert [
        (row["line"], row["valid"], row["violations"][:9], row["error_code"]) for row in rows
    ] == [
        ("1", "True", "", ""),
        ("2", "False", "4 appears", ""),
        ("3", "", "", "cell"),
    ]
    for game, board, name, value in [
        ("tic-tac-toe", "XXXOO....", "winner", "X"),
        ("rook", "8/8/8/8/8/8/8/Rp6", "captures", "b1"),
    ]:
        (row,) = csv.DictReader(io.StringIO(run(game, "--format=csv", text=board)[1]))
        assert row[name] == value


def test_the_page_draws_a_stated_number_of_boards():
    status, page, _ = run("sudoku", "--format", "html", text=MIXED + f"{REPEAT}\n" * 300)
    assert (status, page.count("<figure>"), page.count("<svg")) == (1, 200, 199)
    assert "303 boards" in page
    assert "102 more boards" in page
    assert not re.search("src=|href=|<script", page)


def test_names_and_text_stay_text(tmp_path):
    # macOS refuses a name that is not UTF-8, and Windows one with <, > or an ASCII control code.
    names = {"darwin": "=1+<script>\x1b[2J.txt", "win32": "=1+\x9b2J.txt"}
    name = names.get(sys.platform, "=1+<script>\x1b[2J\udcff.txt")
    (tmp_path / name).write_text(
        f"a,<b>\x1b]0;\n{REPEAT},{ANSWER}\n<i>\x07,{ANSWER}", encoding="utf-8"
    )
    outputs = {
        form: run("sudoku", name, "<u>\x1b", "--format", form, cwd=tmp_path)
        for form in ("text", "jsonl", "csv", "html")
    }
    for status, output, errors in outputs.values():
        assert (status, (output + errors).replace("\n", "").isprintable()) == (2, True)
    assert outputs["csv"][1].splitlines()[1].startswith("'=1+")
    assert not re.search("<(script|b|i|u)>", outputs["html"][1])


def test_a_bad_file_stops_no_other_and_outranks_findings(tmp_path):
    (tmp_path / "book").write_bytes(b"PK\x03\x04")
    (tmp_path / "prose").write_text("Nothing here.", encoding="utf-8")
    (tmp_path / "good").write_text(REPEAT, encoding="utf-8")
    files = ["absent", ".", "book", "--format", "text", "prose", "good"]
    status, output, errors = run("sudoku", *files, cwd=tmp_path)
    assert (status, output[:17]) == (2, "good:1: 4 appears")
    for line, words in zip(
        errors.splitlines(), ["no such file", "folder", "workbook", "--box"], strict=True
    ):
        assert words in line


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "required"),
        ("chess", "invalid choice"),
        ("sudoku --box 3", "--box"),
        ("sudoku --box 9x9", "--box is 9x9"),
        ("sudoku --column 0", "from 1"),
        ("sudoku --timeout 0", "--timeout is 0"),
        ("sudoku --givens key", "no column named 'key'"),
        ("tic-tac-toe --shape 4x4", "-k must be given"),
        ("rook --rook z9", "--rook is 'z9'"),
    ],
)
def test_bad_usage(arguments, words):
    status, output, errors = run(*arguments.split(), text=PUZZLE)
    assert (status, output, words in errors.splitlines()[-1]) == (2, "", True)


@posix_only
@pytest.mark.parametrize("status", [130, 141], ids=["Ctrl-C", "closed pipe"])
def test_ending_early_is_quiet(status, tmp_path):
    (tmp_path / "many").write_text(f"{REPEAT}\n" * 100_000, encoding="utf-8")
    with subprocess.Popen(
        [*COMMAND, "sudoku", tmp_path / "many"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if status == 130:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


@posix_only
def test_a_long_run_at_a_terminal_shows_progress(tmp_path):
    (tmp_path / "slow").write_text(f"{PUZZLE}\n" * 5000, encoding="utf-8")
    code = "import sys, boardcheck._cli as c; c.progress._WAIT = 0; sys.exit(c.main())"
    terminal, errors = os.openpty()
    subprocess.run(
        [sys.executable, "-c", code, "sudoku", "slow"], cwd=tmp_path, stderr=errors, check=True
    )
    # macOS discards what is unread when the other end closes, so a mark shows where to stop.
    os.write(errors, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(terminal, 9999)
    os.close(errors)
    os.close(terminal)
    assert re.match(rb"\[#+ +\] +\d+%  2,\d{3} boards  slow\r.* \r$", shown.removesuffix(b"END"))


@linux_only
def test_memory_does_not_grow_with_the_file(tmp_path):
    (tmp_path / "many").write_text(f"{PUZZLE}\n" * 500_000, encoding="utf-8")
    code = f"""
        import sys
        from benchmarks.memory import peak_rise
        from boardcheck._cli import main
        sys.argv[1:] = ["sudoku", {str(tmp_path / "many")!r}]
        print(peak_rise(main) < 10e6)
    """
    assert run_python(code) == "500,000 boards: 500,000 fine\nTrue"


def test_every_format_shows_a_title_and_keeps_it_text():
    title = "=Week <b>1</b> \x1b[2J"
    text = f"name,puzzle\n{title},{REPEAT}\n"
    outputs = {
        form: run("sudoku", "--format", form, text=text)[1]
        for form in ("text", "jsonl", "csv", "html")
    }
    assert all(output.replace("\n", "").isprintable() for output in outputs.values())
    assert outputs["text"].splitlines()[0].endswith(r"r1c1, r1c4 [=Week <b>1</b> \x1b[2J]")
    assert list(json.loads(outputs["jsonl"]).items())[-2] == ("title", title)
    (row,) = csv.DictReader(io.StringIO(outputs["csv"]))
    assert list(row.items())[-3] == ("title", r"'=Week <b>1</b> \x1b[2J")
    assert "Week &lt;b&gt;1&lt;/b&gt;" in outputs["html"]
    assert "<b>" not in outputs["html"]


def test_the_summary_counts_the_boards_in_comments():
    assert run("sudoku", text=f"# {PUZZLE}\n{PUZZLE}\n// {REPEAT}")[:2] == (
        0,
        "<stdin>: not checked: lines 1, 3; 2 boards in comments\n1 board: 1 fine\n",
    )
