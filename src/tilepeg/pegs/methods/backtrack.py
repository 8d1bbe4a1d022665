"""Gabriel's benchmark: the board is an array. Try every jump, go on from there, and undo it."""

from collections.abc import Iterator, Sequence

from tilepeg.pegs._layout import Jump, Position, holes_in
from tilepeg.pegs._tally import Tally


def solutions(
    jumps: Sequence[Jump], start: Position, finishes: Position, tally: Tally
) -> Iterator[list[Jump]]:
    """Every sequence of jumps that leaves one peg, in one of the finishing holes."""
    holes = 1 + max([*holes_in(start), *map(max, jumps)])
    board = [bool(start >> hole & 1) for hole in range(holes)]
    goals = holes_in(finishes)
    played: list[Jump] = []

    def search(pegs: int) -> Iterator[list[Jump]]:
        tally.visit()
        if pegs == 1 and board.index(True) in goals:
            tally.winning += 1
            yield played.copy()
        wins_before = tally.winning
        for jump in jumps:
            source, over, target = jump
            if board[source] and board[over] and not board[target]:
                board[source], board[over], board[target] = False, False, True
                played.append(jump)
                yield from search(pegs - 1)
                played.pop()
                board[source], board[over], board[target] = True, True, False
        tally.winning += tally.winning > wins_before

    return search(sum(board))
