"""Columns that the import did not use although they look as if they matter: statuses and money."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from workbench.shop.importing.numbers import split
from workbench.shop.importing.sheets import Cell

STATUS = re.compile(r"status|situa[cç]|cancel|refunded$|returned|^paid$|^(order.?)?state$", re.IGNORECASE)
MONEY = re.compile(
    r"total|amount|price|discount|\btax|cost|sales|revenue|valor|preço|desconto|frete|(shipping|freight|fee)s?$",
    re.IGNORECASE,
)
SHOWN = 6


class Unused:
    def __init__(self, headers: Mapping[int, str]) -> None:
        self._headers = headers
        self._counts = {at: Counter[str]() for at, name in headers.items() if STATUS.search(name) or MONEY.search(name)}

    def count(self, cells: Sequence[Cell]) -> None:
        for at, counts in self._counts.items():
            counts.update(str(cell) for cell in cells[at : at + 1] if cell != "")

    def remarks(self) -> list[str]:
        found = []
        for at, counts in self._counts.items():
            name, values = self._headers[at], [f"{value[:40]} ({n})" for value, n in counts.most_common(SHOWN)]
            listed = ", ".join(values) + f", and {len(counts) - SHOWN} more" * (len(counts) > SHOWN)
            if counts and STATUS.search(name):
                found.append(
                    f"The status column {name} is not used: {listed}. Leave orders out with --skip COLUMN=VALUE."
                )
            elif any(split(value)[0].strip("0.,") for value in counts):
                found.append(f"The money column {name} is not used: {listed}.")
        return found
