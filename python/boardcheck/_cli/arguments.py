"""The command's arguments, and the help on them."""

import glob
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from itertools import product
from typing import NoReturn

from .. import _native
from .._terminal import printable
from .formats import FORMATS

_PURPOSES = {
    "sudoku": "find repeated digits, score answers, and audit puzzles",
    "tic-tac-toe": "find positions that cannot occur in a real game",
    "rook": "count the pawns that a rook can capture",
}
_EXAMPLES = {
    "sudoku": {
        "puzzles.txt": "find repeated digits and malformed boards",
        "puzzles.txt --unique": "also require exactly one solution",
        "key.csv --givens puzzle": "check a column of solutions",
        "class.csv --score --givens puzzle": "score each answer against the puzzle in its row",
        "form.csv --puzzle week1.txt --title Name": "score answers to one puzzle",
        "new.txt --audit --format html": "make a web page that rates each puzzle",
        "new.txt --duplicates": "find puzzles that occur twice",
        "new.txt --archive printed.txt": "find puzzles that were printed before",
        "new.txt --with-solutions": "require a right solution in the file for each puzzle",
        "x.txt --variant diagonal": "check diagonal sudokus",
        "jigsaws.csv --regions map": "check jigsaws, with a column of maps",
    },
    "tic-tac-toe": {
        "games.csv": "find impossible positions",
        "c4.txt --shape 6x7 -k 4 --gravity": "find impossible Connect Four positions",
    },
    "rook": {"games.fen --rook white": "count the captures of all the white rooks"},
}
_STATUS = """\
exit status:
  0  every board is fine: each check that you asked for was done, and passed
  1  some board is invalid, unfinished, a duplicate, malformed, undecided or unverified
  2  the check could not run"""
# Pairs of flags that ask for different jobs, or that have no meaning together.
_CONFLICTS = [
    ("puzzle", "givens"),
    *product(["puzzle", "score"], ["audit", "archive", "duplicates", "unique", "with-solutions"]),
    *product(["audit", "with-solutions"], ["givens"]),
]
# Pairs of a flag that looks for duplicates, and one that changes the rules.
_CONFLICTS_WITH_VARIANTS = list(product(["archive", "duplicates"], ["variant", "regions"]))


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Escape control codes, since the message may quote a file's name."""
        super().error(printable(message))


def parse() -> tuple[Namespace, ArgumentParser]:
    """Return the options, and their parser for later errors. Bad options exit with status 2."""
    main, games = _parsers()
    words = sys.argv[1:]
    # argparse would take the value in "--symbols -1,1,0" for a flag.
    if "--symbols" in words[:-1]:
        at = words.index("--symbols")
        if not words[at + 1].startswith("--"):
            words[at : at + 2] = [f"--symbols={words[at + 1]}"]
    # Intermixed parsing loses a "--" before Python 3.13, so what follows it is set aside here.
    end = words.index("--") if "--" in words[1:] else len(words)
    # Only a parser without subcommands lets options stand between files.
    parser = games.get(words[0]) if words else None
    options = parser.parse_intermixed_args(words[1:end]) if parser else main.parse_args(words[:end])
    parser = games[options.game]
    options.files = [*options.files, *words[end + 1 :]]
    if os.name == "nt":
        options.files = [path for pattern in options.files for path in expanded(pattern)]

    given = {
        name.replace("_", "-")
        for name, value in vars(options).items()
        if value is not None and value is not False
    }
    for one, other in _CONFLICTS:
        if {one, other} <= given:
            parser.error(f"--{one} cannot be used with --{other}")
    for one, other in _CONFLICTS_WITH_VARIANTS:
        if {one, other} <= given:
            parser.error(
                f"--{one} cannot be used with --{other}, because duplicates can be found only "
                f"among ordinary sudokus; leave --{one} out"
            )
    if options.score and not given & {"givens", "puzzle"}:
        parser.error("--score needs the puzzles: give --givens COLUMN or --puzzle FILE")
    options.score |= "puzzle" in given
    options.regions, options.maps = options.regions or (None, None)
    options.duplicates |= "archive" in given
    return options, parser


def expanded(pattern: str) -> list[str]:
    """Expand * and ? in a file name, since Windows shells leave that to the program."""
    # A bracket is an ordinary character in a name there, but not to glob.
    matches = glob.glob(pattern.replace("[", "[[]")) if re.search(r"[*?]", pattern) else []
    return sorted(matches) or [pattern]


def _sizes(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"\d{1,9}([x,]\d{1,9})+", text.lower()):
        raise ArgumentTypeError(f"{text!r} is not a size; write it like 2x3")
    return tuple(map(int, re.findall(r"\d+", text)))


def _symbols(text: str) -> str | list[str] | list[int]:
    """Parse "1,-1,0" as numbers, and "x,o,b" or "xob" as characters."""
    if re.fullmatch(r"( *-?\d{1,15},){2} *-?\d{1,15}", text):
        return [int(number) for number in text.split(",")]
    return text if len(text) == 3 else text.split(",")


def _column(text: str) -> str | int:
    """Parse a column's name or number. Users count from 1, and the result counts from 0."""
    if not re.fullmatch(r"\d{1,9}", text):
        return text
    if int(text) == 0:
        raise ArgumentTypeError("columns are numbered from 1")
    return int(text) - 1


def _map_or_column(text: str) -> tuple[str | None, str | int | None]:
    """Return the text as a map or as a column, with None in the other place.

    Even a mistyped map has nearly the 16 cells of a 4x4, and uses each letter about three times or
    more. A column's name does not.
    """
    cells = re.sub(r"[\s/]", "", text)
    return (text, None) if len(cells) >= max(15, 3 * len(set(cells))) else (None, _column(text))


def _epilog(*games: str) -> str:
    examples = [
        f"  boardcheck {game} {words}\n      {purpose}"
        for game in games
        for words, purpose in _EXAMPLES[game].items()
    ]
    return "\n".join(["examples:", *examples, "", _STATUS])


def _parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    main = _Parser(
        "boardcheck",
        description="Check files of boards. 'boardcheck GAME --help' lists the options of a game.",
        epilog=_epilog(*_PURPOSES),
        formatter_class=RawDescriptionHelpFormatter,
    )
    version = f"boardcheck {_native.VERSION} (vector path: {_native.VECTOR_PATH})"
    main.add_argument("--version", action="version", version=version)
    commands = main.add_subparsers(dest="game", required=True)
    games: dict[str, ArgumentParser] = {}
    for game, purpose in _PURPOSES.items():
        games[game] = parser = commands.add_parser(
            game,
            help=purpose,
            description=f"{purpose.capitalize()}.",
            epilog=_epilog(game),
            formatter_class=RawDescriptionHelpFormatter,
            # An abbreviation that works today could clash with an option that is added later.
            allow_abbrev=False,
        )
        parser.set_defaults(game=game, givens=None, regions=None, puzzle=None, archive=None)
        parser.set_defaults(score=False, duplicates=False, with_solutions=False, timeout=None)
        add = parser.add_argument
        add(
            "files",
            nargs="*",
            metavar="FILE",
            help="the files to check; with none, or with -, standard input is read",
        )
        add("--column", type=_column, help="the column to check, by name or by number from 1")
        add("--title", type=_column, metavar="COLUMN", help="the column that holds the titles")
        add(
            "--encoding",
            metavar="NAME",
            help="the files' encoding, such as cp1252 (default: UTF-8)",
        )
        add("--format", choices=FORMATS, default="text", help="the output format (default: text)")
        add("--verbose", action="store_true", help="also list fine boards and skipped lines")
    _add_sudoku_rules(games["sudoku"])
    _add_sudoku_jobs(games["sudoku"])
    _add_tic_tac_toe_rules(games["tic-tac-toe"])
    games["rook"].add_argument(
        "--rook",
        metavar="d4|white|black",
        help="the rook's square, or a colour for all its rooks (default: the only white rook)",
    )
    return main, games


def _add_sudoku_rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("rules").add_argument
    add("--box", type=_sizes, metavar="2x3", help="the rows and columns of a box (default: 3x3)")
    add("--symbols", metavar="S", help="the symbols, such as WXYZ (default: 1-9, then A-P)")
    add(
        "--variant",
        metavar="diagonal|windoku",
        help="also forbid repeats on the diagonals, or in the four windows",
    )
    add(
        "--regions",
        type=_map_or_column,
        metavar="MAP|COLUMN",
        help="a jigsaw's map, with a letter or digit for each cell, or the column of such maps",
    )


def _add_sudoku_jobs(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("jobs").add_argument
    add("--unique", action="store_true", help="require exactly one solution")
    add(
        "--givens",
        type=_column,
        metavar="COLUMN",
        help="check the boards as answers to the puzzles in this column",
    )
    add("--score", action="store_true", help="say which entries of each answer are wrong")
    add(
        "--puzzle", metavar="FILE", help="score every board as an answer to the puzzle in this file"
    )
    add("--audit", action="store_true", help="rate each puzzle, or say how to repair it")
    add(
        "--duplicates",
        action="store_true",
        help="find repeated boards, even if they are rearranged or relabelled",
    )
    add(
        "--archive",
        action="append",
        metavar="FILE",
        help="also find copies of the boards in this file; can be given several times",
    )
    add("--with-solutions", action="store_true", help="require a right solution for each puzzle")
    add(
        "--timeout",
        type=float,
        default=10,
        metavar="SECONDS",
        help="the time limit for solving one board (default: 10)",
    )


def _add_tic_tac_toe_rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("rules").add_argument
    add(
        "--shape",
        type=_sizes,
        default=(3, 3),
        metavar="4x4",
        help="rows x columns, or layers x rows x columns (default: 3x3)",
    )
    add("-k", type=int, help="how many marks in a row make a line; required for any shape but 3x3")
    add("--first", default="X", metavar="O", help="who moves first (default: X)")
    add("--rules", default="standard", metavar="R", help="standard (the default), misere or wild")
    add(
        "--symbols",
        type=_symbols,
        metavar="1,-1,0",
        help="the numbers or characters for X, for O and for an empty cell, such as xob",
    )
    add("--gravity", action="store_true", help="marks fall down their columns, as in Connect Four")
