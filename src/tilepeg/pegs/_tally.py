"""The work that a search has done."""

from tilepeg._limits import Watch


class Tally(Watch):
    """Counts the positions that a method looks at, and those that turn out to win."""

    positions = 0
    winning = 0
    # These two are for the methods that keep a table.
    winning_jumps = 0
    path_cells = 0

    def visit(self) -> None:
        self.positions += 1
        self.tick()
