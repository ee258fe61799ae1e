"""What an experiment gives."""

from __future__ import annotations

import html
import json
from typing import TYPE_CHECKING, Any

from ._extras import need

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray


class Result:
    """An experiment's figures. Printed, it is the command line's text, and a notebook shows its report.

    `result["games"]` is short for `result.to_dict()["games"]`.
    """

    def __init__(
        self,
        json_text: str,
        text: str,
        page: str,
        tables: dict[str, dict[str, list[Any]]],
        records: dict[str, NDArray[Any]] | None,
    ) -> None:
        self._json = json_text
        self._text = text
        self._page = page
        self._tables = tables
        self._records = records

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        figures: dict[str, Any] = json.loads(self._json)
        return figures

    def to_frame(self, table: str | None = None) -> pd.DataFrame:
        """One of `table_names`, with the columns of its CSV file. The default is the main table. It needs pandas."""
        need("pandas", "A result's table")
        import pandas as pd

        name = self.table_names[0] if table is None else table
        if name not in self._tables:
            raise ValueError(f"this result has no table `{name}`. It has: {', '.join(self._tables)}.")
        return pd.DataFrame(self._tables[name])

    def to_html(self) -> str:
        """The report, as one page that works offline."""
        return self._page

    @property
    def table_names(self) -> list[str]:
        """The names of its tables, the main one first."""
        return list(self._tables)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table, by name. It needs pandas."""
        return {name: self.to_frame(name) for name in self._tables}

    @property
    def records(self) -> dict[str, NDArray[Any]]:
        """An array for each column of the records, with a row for each seat of each game.

        `series` is -1 outside a series, and `place` after a forfeit.
        """
        if self._records is None:
            raise AttributeError("this run kept no records. Give it records=True, or the name of a file.")
        return self._records

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    def __contains__(self, key: object) -> bool:
        return key in self.to_dict()

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        return (
            '<iframe title="Report" sandbox="allow-scripts" style="width: 100%; height: 40em; border: 0; '
            f'resize: vertical" srcdoc="{html.escape(self._page)}"></iframe>'
        )
