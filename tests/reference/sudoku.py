def is_valid(board, box=(3, 3)):
    """One pass over the cells, with a set for each row, column and box."""
    height, width = box
    side = height * width
    rows = [set() for _ in range(side)]
    columns = [set() for _ in range(side)]
    boxes = [set() for _ in range(side)]
    for r in range(side):
        for c in range(side):
            symbol = board[r][c]
            if symbol == ".":
                continue
            b = r // height * height + c // width
            if symbol in rows[r] or symbol in columns[c] or symbol in boxes[b]:
                return False
            rows[r].add(symbol)
            columns[c].add(symbol)
            boxes[b].add(symbol)
    return True


def is_solved(board, givens=None, box=(3, 3)):
    cells = "".join(board)
    pairs = zip(cells, "".join(givens or board), strict=True)
    return "." not in cells and is_valid(board, box) and all(g in (".", c) for c, g in pairs)


def units(box=(3, 3)):
    """The cells of every row, then of every column, then of every box."""
    height, width = box
    side = height * width
    cells = [(r, c) for r in range(side) for c in range(side)]
    numbers = {
        "row": lambda r, c: r,
        "column": lambda r, c: c,
        "box": lambda r, c: r // height * height + c // width,
    }
    return [
        (rule, [cell for cell in cells if number(*cell) == unit])
        for rule, number in numbers.items()
        for unit in range(side)
    ]


def violations(board, givens=None, box=(3, 3)):
    found = []
    for rule, cells in units(box):
        for symbol in sorted({board[r][c] for r, c in cells} - {"."}):
            same = tuple((r, c) for r, c in cells if board[r][c] == symbol)
            found += [(rule, same)] if len(same) > 1 else []
    for r, row in enumerate(givens or []):
        found += [("given", ((r, c),)) for c, s in enumerate(row) if s not in (".", board[r][c])]
    return found


def count_solutions(board, limit, box=(3, 3)):
    """Backtracking, always on the cell with the fewest symbols left."""
    if not is_valid(board, box):
        return 0
    symbols = set("123456789ABCDEFGHIJKLMNOP"[: len(board)])
    grid = {(r, c): symbol for r, row in enumerate(board) for c, symbol in enumerate(row)}
    peers = {cell: set() for cell in grid}
    for _, cells in units(box):
        for cell in cells:
            peers[cell].update(cells)

    def count(wanted):
        left = {c: symbols - {grid[p] for p in peers[c]} for c in grid if grid[c] == "."}
        if not left:
            return 1
        cell, total = min(left, key=lambda cell: len(left[cell])), 0
        for symbol in sorted(left[cell]):
            grid[cell] = symbol
            total += count(wanted - total)
            if total == wanted:
                break
        grid[cell] = "."
        return total

    return count(limit)
