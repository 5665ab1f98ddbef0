"""Options that several commands take."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Kafka = Annotated[bool, Option("--kafka", help="Use Kafka and PostgreSQL: those in the settings, or local ones.")]
Bug = Annotated[str | None, Option(metavar="NAME", help="Plant a bug first; see `saga verify --list-bugs`.")]
Columns = Annotated[str | None, Option(help="The file's headers: order=…,sku=…,quantity=…,price=…")]
Currency = Annotated[str | None, Option(help="The prices' currency, if not BRL.", parser=str.upper, metavar="CODE")]
Encoding = Annotated[str, Option(help="The file's text encoding.", show_default="UTF-8")]
DecimalMark = Annotated[str | None, Option(help="The decimal mark, . or , where the file does not show it.")]
Sheet = Annotated[str | None, Option(help="The workbook's sheet, where several hold orders.")]
