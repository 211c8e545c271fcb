"""Correct solutions in several styles. test_mutants.py makes wrong ones from their source."""


def sudoku_with_sets(board):
    rows = [set() for _ in range(9)]
    columns = [set() for _ in range(9)]
    boxes = [set() for _ in range(9)]
    for r in range(9):
        for c in range(9):
            digit = board[r][c]
            if digit == ".":
                continue
            b = r // 3 * 3 + c // 3
            if digit in rows[r] or digit in columns[c] or digit in boxes[b]:
                return False
            rows[r].add(digit)
            columns[c].add(digit)
            boxes[b].add(digit)
    return True


def sudoku_with_lengths(board):
    def has_repeat(unit):
        digits = "".join(unit).replace(".", "")
        return len(digits) - len(set(digits)) >= 1

    if any(has_repeat(row) for row in board) or any(map(has_repeat, zip(*board, strict=True))):
        return False
    for r in (0, 3, 6):
        for c in (0, 3, 6):
            if has_repeat(board[r][c : c + 3] + board[r + 1][c : c + 3] + board[r + 2][c : c + 3]):
                return False
    return True


def sudoku_with_counts(board):
    cells = "".join(map("".join, board))
    for i in range(9):
        corner = i // 3 * 27 + i % 3 * 3
        row = cells[9 * i : 9 * i + 9]
        column = cells[i::9]
        box = cells[corner:][:3] + cells[corner + 9 :][:3] + cells[corner + 18 :][:3]
        for digit in set(row + column + box) - {"."}:
            if row.count(digit) >= 2 or column.count(digit) >= 2 or box.count(digit) >= 2:
                return False
    return True


def sudoku_with_bit_masks(board):
    masks = [0] * 27
    repeats = 0
    for r, row in enumerate(board):
        for c, digit in enumerate(row):
            if digit != ".":
                bit = 1 << int(digit) - 1
                for unit in (r, 9 + c, 18 + r // 3 * 3 + c // 3):
                    repeats |= masks[unit] & bit
                    masks[unit] |= bit
    return repeats == 0


def sudoku_with_sorting(board):
    units = [[] for _ in range(27)]
    for r, row in enumerate(board):
        for c, digit in enumerate(row):
            if digit != ".":
                units[r].append(digit)
                units[9 + c].append(digit)
                units[18 + r // 3 * 3 + c // 3].append(digit)
    for unit in units:
        unit.sort()
        for i in range(1, len(unit), 1):
            if unit[i] == unit[i - 1]:
                return False
    return True


def tic_tac_toe_with_lines(board):
    def wins(mark):
        for i in range(3):
            if board[i] == 3 * mark or board[0][i] == board[1][i] == board[2][i] == mark:
                return True
        corners = (board[0][0] + board[2][2], board[0][2] + board[2][0])
        return board[1][1] == mark and 2 * mark in corners

    lead = "".join(board).count("X") - "".join(board).count("O")
    if lead < 0 or lead > 1:
        return False
    return not (wins("X") and lead == 0) and not (wins("O") and lead == 1)


def rook_with_steps(board):
    r, c = divmod("".join(map("".join, board)).index("R"), 8)
    count = 0
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        for step in range(1, 8):
            y, x = r + step * down, c + step * right
            if y < 0 or y > 7 or x < 0 or x > 7 or board[y][x] == "B":
                break
            if board[y][x] == "p":
                count += 1
                break
    return count


def rook_with_strings(board):
    r, c = divmod("".join(map("".join, board)).index("R"), 8)
    row = "".join(board[r]).replace(".", "")
    column = "".join(board[y][c] for y in range(8)).replace(".", "")
    return row.count("pR") + row.count("Rp") + column.count("pR") + column.count("Rp")
