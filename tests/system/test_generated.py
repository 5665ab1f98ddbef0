"""Files that are made from the code must be current. `make generated` runs this module to rewrite them."""

import json
import re
from functools import partial

import pytest

from tests.compatibility import SCHEMAS, breaks, schemas
from tests.stack import ROOT
from workbench import roles
from workbench.check.replay.scenario import json_schema
from workbench.flow import graph
from workbench.shop import new


def readme():
    diagram = f"```mermaid\n{graph.mermaid(graph.all_edges(roles.steps()))}\n```"
    return re.sub(r"```mermaid\n.*?```", lambda _: diagram, (ROOT / "README.md").read_text(), count=1, flags=re.S)


def as_text(schema):
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def event_schemas():
    assert not (broken := breaks(json.loads(SCHEMAS.read_text()), schemas())), "\n".join(broken)
    return as_text(schemas())


GENERATED = {
    "README.md": readme,
    "docs/scenario.schema.json": lambda: as_text(json_schema()),
    "contracts/events.schema.json": event_schemas,
    **{f"examples/notifications/{path}": partial(str, text) for path, text in new.files("notifications").items()},
}


@pytest.mark.parametrize("name", GENERATED)
def test_it_is_current(name):
    assert (ROOT / name).read_text() == GENERATED[name](), "run `make generated`"


def test_the_readme_has_the_diagram():
    assert "    PedidoCriado -- payments --> PagamentoAprovado\n" in readme()


if __name__ == "__main__":
    for name, make in GENERATED.items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_text(make())
