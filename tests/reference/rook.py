def captures(board):
    """The statement's steps: scan the board for the rook, then walk to the first piece each way."""
    for r in range(8):
        for c in range(8):
            if board[r][c] == "R":
                home = (r, c)
    total = 0
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        r, c = home[0] + down, home[1] + right
        while 0 <= r < 8 and 0 <= c < 8:
            if board[r][c] != ".":
                total += board[r][c] == "p"
                break
            r, c = r + down, c + right
    return total
