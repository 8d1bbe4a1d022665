"""A board with its pegs."""

from dataclasses import dataclass, field

from tilepeg.pegs import _pictures, _text
from tilepeg.pegs._layout import Grid, Layout, Position


@dataclass(frozen=True, repr=False)
class Board:
    """A board and the pegs on it. Get one from `board` or `read_board`; `str` draws it."""

    _layout: Layout
    _position: Position
    name: str = field(default="custom", compare=False)

    @property
    def grid(self) -> Grid:
        return self._layout.grid

    @property
    def holes(self) -> tuple[str, ...]:
        """The names of all the holes, row by row."""
        return self._layout.names

    @property
    def pegs(self) -> tuple[str, ...]:
        """The names of the holes that hold a peg."""
        return self._layout.named(self._position)

    def __str__(self) -> str:
        return _text.drawing(self._layout, self._position)

    def __repr__(self) -> str:
        return f"<Board {self.name}: {len(self.pegs)} pegs in {len(self.holes)} holes>"

    def _repr_svg_(self) -> str:
        return _pictures.sheet(self._layout, self._position, [])
