"""A file to read, as a table whose cells keep the text that they were saved with."""

import csv
import json
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path

from tilepeg._errors import InputError, quoted
from tilepeg.datasets import _duck
from tilepeg.datasets._duck import PathLike, identifier, literal, named, only_file, struct

_MOST_TITLE_ROWS = 30
_SEPARATORS = ",;\t|"
_LONGEST_ROW = 8_000_000
_ROWS_AT_ONCE = 4096


class Source:
    """`landmarks` are column names in lower case, of which the header has one."""

    def __init__(self, path: PathLike, landmarks: Collection[str]) -> None:
        self.path = Path(path)
        self.format = _duck.format_of(self.path)
        self.failure = f"cannot read {named(self.path)}"
        self.is_text = self.format in ("csv", "tsv")
        try:
            with self.path.open("rb") as file:
                if not file.read(4096).strip(b" \r\n\xef\xbb\xbf"):
                    raise InputError(f"{named(self.path)} is empty")
            self._scan = self._text_scan(landmarks) if self.is_text else None
        except OSError as error:
            raise InputError(f"{self.failure}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise InputError(f"{self.failure}: it is not UTF-8 text: save it as that") from None
        self.columns = self.types(typed=False)

    def scan(self, typed: bool = False) -> str:
        """SQL for the rows. Unless `typed`, a JSON file's values stay JSON, to the last digit."""
        if self._scan:
            return self._scan
        file = f"{only_file(self.path)}, hive_partitioning = false"
        if self.format == "parquet":
            return f"read_parquet({file})"
        # A date format that nothing matches keeps text from being taken for dates.
        depth = (
            "dateformat = 'none %Y', timestampformat = 'none %Y'" if typed else "maximum_depth = 1"
        )
        return (
            f"read_json({file}, {depth}, sample_size = -1, map_inference_threshold = -1, "
            "field_appearance_threshold = 0)"
        )

    def types(self, typed: bool) -> dict[str, str]:
        try:
            with _duck.connected(self.failure) as database:
                return _duck.describe(database, f"FROM {self.scan(typed)}")
        except InputError:
            if self.format == "jsonl":
                self._check_json_lines()
            raise

    def find(self, names: Collection[str]) -> str | None:
        """The column with one of these names, in any letter case."""
        wanted = {name.strip().lower() for name in names}
        found = [column for column in self.columns if column.strip().lower() in wanted]
        if len(found) > 1:
            listed = " and ".join(map(quoted, found))
            raise InputError(f"{named(self.path)} has both {listed}: say which column to use")
        return found[0] if found else None

    def lacks(self, column: str, advice: str = "") -> InputError:
        listed = ", ".join(map(quoted, islice(self.columns, 12)))
        return InputError(f"{named(self.path)} has no column {column}, only {listed}{advice}")

    def is_blank(self) -> str:
        """SQL for whether a row is one of the empty ones that spreadsheets leave."""
        cells = ", ".join(map(identifier, self.columns))
        return f"trim(concat({cells})) = ''" if self.is_text else "false"

    def rows(self, columns: Sequence[str]) -> Iterator[tuple[bool, *tuple[str | None, ...]]]:
        """For each row, whether it is blank, and then these cells as text."""
        cells = ", ".join(
            identifier(name) + (" ->> '$'" if self.columns[name] == "JSON" else "::VARCHAR")
            for name in columns
        )
        with _duck.connected(self.failure) as database:
            database.execute(f"SELECT {self.is_blank()}, {cells} FROM {self.scan()}")
            while some := database.fetchmany(_ROWS_AT_ONCE):
                yield from some

    def _text_scan(self, landmarks: Collection[str]) -> str:
        skip, separator, names = self._header(landmarks)
        columns: dict[str, str] = {}
        for place, name in enumerate(names):
            name = name or f"column{place}"
            if name.lower() in map(str.lower, columns):
                raise InputError(f"{named(self.path)} has two columns named {quoted(name)}")
            columns[name] = "VARCHAR"
        return (
            f"read_csv({only_file(self.path)}, auto_detect = false, hive_partitioning = false, "
            f"skip = {skip}, header = true, columns = {struct(columns)}, "
            f"""delim = {literal(separator)}, quote = '"', escape = '"', """
            f"max_line_size = {_LONGEST_ROW}, buffer_size = {_LONGEST_ROW})"
        )

    def _header(self, landmarks: Collection[str]) -> tuple[int, str, list[str]]:
        """The number of title rows, the separator, and the names.

        Lists of tiles are full of commas, which mislead DuckDB's own guess, at worst into taking
        good rows for titles. The name of the tiles' column settles it.
        """
        with self.path.open(encoding="utf-8-sig") as file:
            lines = [file.readline(100_000) for _ in range(_MOST_TITLE_ROWS + 1)]
        usual = "\t" if self.format == "tsv" else ","
        readings = [
            (skip, separator, next(csv.reader([line], delimiter=separator)))
            for skip, line in enumerate(lines)
            if line.strip()
            for separator in dict.fromkeys(usual + _SEPARATORS)
        ]
        for skip, separator, names in readings:
            if any(name.strip().lower() in landmarks for name in names):
                return skip, separator, names
        return max(
            readings[: len(_SEPARATORS)], key=lambda each: len(each[2]), default=(0, ",", [""])
        )

    def _check_json_lines(self) -> None:
        """DuckDB's own message can name the line after the bad one."""
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    json.loads(line.strip() or "{}")
                except (ValueError, RecursionError):
                    raise InputError(
                        f"{self.failure}: line {number} is not JSON in UTF-8"
                    ) from None
