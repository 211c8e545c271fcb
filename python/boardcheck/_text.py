"""Boards drawn in plain ASCII, three characters to a cell."""

from collections.abc import Iterable

from ._scenes import Caption, Cell, Key, RookScene, SudokuScene, TicTacToeScene, in_use


def _page(board: Iterable[str], caption: Caption, key: Key) -> str:
    legend = "   ".join(in_use(key))
    lines = [*board, *filter(None, [legend]), "", caption.verdict, *caption.findings]
    return "\n".join(line.rstrip() for line in lines)


def sudoku(scene: SudokuScene, caption: Caption) -> str:
    height, width = scene.box
    side = height * width

    def cell(row: int, column: int) -> str:
        symbol = scene.rows[row][column]
        if (row, column) in scene.changed:
            return f"<{symbol}>"
        if (row, column) in scene.repeats:
            return f"[{symbol}]"
        if (row, column) in scene.undecided:
            return f"({symbol})"
        return f" {symbol}*" if scene.givens and scene.givens[row][column] != "." else f" {symbol} "

    def line(label: str, cells: list[str], bar: str) -> str:
        boxes = ("".join(cells[start : start + width]) for start in range(0, side, width))
        return f"{label:>{len(str(side)) + 1}} {bar}{bar.join(boxes)}{bar}"

    rule = line("", ["---"] * side, "+")
    lines = [line("", [f"{column + 1:>2} " for column in range(side)], " "), rule]
    for row in range(side):
        lines.append(line(str(row + 1), [cell(row, column) for column in range(side)], "|"))
        if (row + 1) % height == 0:
            lines.append(rule)
    key = {
        "[ ] repeated": scene.repeats,
        "< > changed given": scene.changed,
        "( ) solutions differ": scene.undecided,
        "* given": scene.givens,
    }
    return _page(lines, caption, key)


def tic_tac_toe(scene: TicTacToeScene, caption: Caption) -> str:
    lined = {cell for line in scene.lines for cell in line}
    height, width = len(scene.layers[0]), len(scene.layers[0][0])
    margin, step = len(str(height)), max(3, len(str(width)) + 1)

    def line(label: object, cells: Iterable[str]) -> str:
        return f"{label:>{margin}} " + "".join(cell.rjust(step) for cell in cells)

    def block(layer: int) -> list[str]:
        lines = [line("", (f"{column + 1} " for column in range(width)))]
        for row, marks in enumerate(scene.layers[layer]):
            cells = (f"[{m}]" if (layer, row, c) in lined else f"{m} " for c, m in enumerate(marks))
            lines.append(line(row + 1, cells))
        lines = [f"layer {layer + 1}", *lines] if scene.is_layered else lines
        longest = max(map(len, lines))
        return [text.ljust(longest) for text in lines]

    blocks = [block(layer) for layer in range(len(scene.layers))]
    abreast = max(1, 100 // (len(blocks[-1][0]) + 3))
    lines: list[str] = []
    for start in range(0, len(blocks), abreast):
        lines += [""] if start else []
        lines += map("   ".join, zip(*blocks[start : start + abreast], strict=True))
    return _page(lines, caption, {"[ ] in a line": lined})


def rook(scene: RookScene, caption: Caption) -> str:
    cells: dict[Cell, str] = {}
    for (row, column), (end_row, end_column) in scene.rays:
        for r in range(min(row, end_row), max(row, end_row) + 1):
            for c in range(min(column, end_column), max(column, end_column) + 1):
                stroke = "---" if row == end_row else " | "
                cells[r, c] = stroke if cells.get((r, c), stroke) == stroke else "-+-"
    forms = dict.fromkeys(scene.blockers, "({})") | dict.fromkeys(scene.captures, "[{}]")
    forms |= dict.fromkeys(scene.rooks, "<{}>")

    def cell(at: Cell, piece: str) -> str:
        return cells.get(at, " . ") if piece == "." else forms.get(at, " {} ").format(piece)

    lines = [
        f"{8 - row} " + "".join(cell((row, column), piece) for column, piece in enumerate(pieces))
        for row, pieces in enumerate(scene.rows)
    ]
    key = {
        "< > rook": scene.rooks,
        "[ ] capture": scene.captures,
        "( ) blocker": scene.blockers,
    }
    return _page([*lines, "   " + "  ".join("abcdefgh")], caption, key)
