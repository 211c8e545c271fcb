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
