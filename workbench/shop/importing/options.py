"""What the user says about a file."""

from dataclasses import dataclass

from workbench.terminal import BadInput

REQUIRED = ("order", "sku", "quantity", "price")
OPTIONAL = ("customer", "region", "payment_token", "currency")


@dataclass(frozen=True)
class Options:
    columns: str | None = None
    currency: str | None = None
    encoding: str = "utf-8-sig"
    decimal: str | None = None
    sheet: str | None = None

    def named_columns(self) -> dict[str, str]:
        """The header that `--columns` gives for each field."""
        named = {}
        for pair in self.columns.split(",") if self.columns else ():
            field, _, header = (part.strip() for part in pair.partition("="))
            if field not in REQUIRED + OPTIONAL or not header or field in named:
                raise BadInput(
                    f"--columns has {pair!r}; it takes FIELD=HEADER, once for any of {', '.join(REQUIRED + OPTIONAL)}"
                )
            named[field] = header
        return named
