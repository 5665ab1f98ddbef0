"""The `saga` command line: arguments only. Each command imports its code when it runs, to start quickly."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

from chassis.settings import Settings
from workbench.importing.options import Options
from workbench.invoke import invoke
from workbench.terminal import Exit, say_json

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Kafka = Annotated[bool, Option("--kafka", help="Use Kafka and PostgreSQL: those in the settings, or local ones.")]
Bug = Annotated[str | None, Option(metavar="NAME", help="Plant a bug first; see `saga verify --list-bugs`.")]
Columns = Annotated[str | None, Option(help="The file's headers: order=…,sku=…,quantity=…,price=…")]
Currency = Annotated[str | None, Option(help="The prices' currency, if not BRL.", parser=str.upper, metavar="CODE")]
Encoding = Annotated[str, Option(help="The file's text encoding.", show_default="UTF-8")]
DecimalMark = Annotated[str | None, Option(help="The decimal mark, . or , where the file does not show it.")]
Sheet = Annotated[str | None, Option(help="The workbook's sheet, where several hold orders.")]


@app.callback()
def saga(
    context: Context,
    data: Annotated[Path | None, Option(help="The stack's folder.", show_default="SAGA_DATA or .saga")] = None,
) -> None:
    """A choreographed order saga to run, read and replay.

    Exit status: 0 fine; 1 a check failed or orders were refused; 2 a wrong call or unusable input; 3 unsettled.
    """
    context.obj = data


@app.command()
def demo(
    context: Context,
    file: Annotated[Path | None, Argument(help="Your own orders, instead of the samples.")] = None,
    kafka: Kafka = False,
    columns: Columns = None,
    currency: Currency = None,
    encoding: Encoding = Options.encoding,
    decimal: DecimalMark = None,
    sheet: Sheet = None,
    as_json: Json = False,
) -> None:
    """Run orders on a throwaway stack, tell their stories, and audit."""
    from workbench.demo import main

    options = Options(columns, currency, encoding, decimal, sheet)
    invoke(context, lambda settings: main(settings, file, options, kafka, as_json))


@app.command()
def up(
    context: Context,
    kafka: Kafka = False,
    port: Annotated[int | None, Option(min=0, max=65535, help="The first port; 0 picks free ones.")] = None,
    replicas: Annotated[list[str] | None, Option(metavar="ROLE=N", help="Instances of a role.")] = None,
    restart: Annotated[bool, Option(help="Start again whatever dies.")] = True,
) -> None:
    """Run every role as its own process, until Ctrl-C."""
    from workbench.stack.launcher import up

    counts = {}
    for role, _, count in (pair.partition("=") for pair in replicas or ()):
        if not count.isdecimal() or int(count) > 100:
            raise typer.BadParameter("--replicas takes ROLE=N with N up to 100, such as payments=5")
        counts[role] = int(count)
    invoke(context, lambda settings: up(settings, kafka, settings.port if port is None else port, counts, restart))


@app.command()
def run(
    context: Context,
    role: str,
    port: Annotated[int | None, Option(min=0, max=65535, show_default="SAGA_PORT, or as under `up`")] = None,
) -> None:
    """Run one role in this process: for a container or a debugger."""
    from chassis.process import serve
    from workbench import roles
    from workbench.latency import slowed
    from workbench.stack.stack_file import find, providers

    async def main(settings: Settings) -> Exit:
        found = slowed(roles.load(role))
        for name, provider in providers(settings.data).items():  # A role run by hand calls what its stack calls.
            os.environ[name] = os.getenv(name) or provider
        if "port" not in settings.model_fields_set:
            settings.port += roles.names().index(role)
        settings.port = settings.port if port is None else port
        await serve(found, find(settings))
        return Exit.FINE

    invoke(context, main)


@app.command()
def migrate(context: Context, role: Annotated[list[str] | None, Argument(show_default="every role")] = None) -> None:
    """Create and upgrade the roles' databases. `up` and `run` do so too, and no other command does."""
    from workbench.stack.stored import migrate

    invoke(context, lambda settings: migrate(settings, role or ()))


@app.command()
def status(context: Context, as_json: Json = False) -> None:
    """Show the processes, their partitions and their lag."""
    from workbench.stack.status import main

    invoke(context, lambda settings: main(settings, as_json))


@app.command("import")
def import_(
    context: Context,
    file: Annotated[Path, Argument(help="CSV, .xlsx, or .jsonl of request bodies.")],
    columns: Columns = None,
    currency: Currency = None,
    encoding: Encoding = Options.encoding,
    decimal: DecimalMark = None,
    sheet: Sheet = None,
    restock: Annotated[bool, Option("--restock", help="First raise the stock to what the file needs.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only read the file. Needs no stack.")] = False,
    as_json: Json = False,
) -> None:
    """Send a file's orders to the running stack. Doing it twice places nothing twice."""
    from workbench.importing.command import main

    options = Options(columns, currency, encoding, decimal, sheet)
    invoke(context, lambda settings: main(settings, file, options, restock, dry_run, as_json))


@app.command()
def audit(
    context: Context,
    wait: Annotated[float, Option(min=0, metavar="SECONDS", help="How long to wait for rest.")] = 0,
    as_json: Json = False,
) -> None:
    """Check the invariants across every database and the providers' ledgers."""
    from chassis.providers import with_real_provider
    from workbench.audit.verdict import audit
    from workbench.stack.stored import environment, stored

    async def main(settings: Settings) -> Exit:
        async with stored(settings) as (backend, roles):
            result = await audit(backend, [with_real_provider(role, environment(settings)) for role in roles], wait)
        say_json(result.model_dump()) if as_json else result.show()
        return result.exit

    invoke(context, main)


@app.command()
def explain(
    context: Context,
    order: str,
    scenario: Annotated[bool, Option("--scenario", help="Print its history as a scenario file.")] = False,
    as_json: Json = False,
) -> None:
    """Show an order's causal timeline, and what it is waiting for."""
    from workbench.explain.command import main

    invoke(context, lambda settings: main(settings, order, as_json, scenario))


@app.command()
def flow(
    context: Context,
    format_: Annotated[Literal["text", "mermaid", "json", "asyncapi"], Option("--format")] = "text",
    check: Annotated[bool, Option("--check", help="Fail on a cycle, or a subscription with no publisher.")] = False,
) -> None:
    """Show the flow of events, read from the handlers' signatures."""
    from workbench.flow import main

    invoke(context, lambda _: main(format_, check))


@app.command()
def replay(
    context: Context,
    paths: Annotated[
        list[Path] | None, Argument(help="Files or folders.", show_default="the shipped scenarios")
    ] = None,
    kafka: Kafka = False,
) -> None:
    """Play scenario files on a virtual clock, and check what they expect."""
    from workbench.replay.command import main

    invoke(context, lambda settings: main(settings, paths or [], kafka))


@app.command()
def simulate(
    context: Context,
    seeds: Annotated[int | None, Option(min=1, help="How many seeds.", show_default="100, or 1 with --seed")] = None,
    seed: Annotated[int | None, Option(help="The first seed.", show_default="0")] = None,
    bug: Bug = None,
    as_json: Json = False,
) -> None:
    """Run many orders under random faults. A failure is shrunk into a scenario file."""
    from workbench.simulate.command import main

    invoke(context, lambda _: main(seed or 0, seeds or (100 if seed is None else 1), bug, as_json))


@app.command()
def verify(
    context: Context,
    bug: Bug = None,
    list_bugs: Annotated[bool, Option("--list-bugs", help="Name the bugs that can be planted.")] = False,
    as_json: Json = False,
) -> None:
    """Explore every interleaving of the real handlers."""
    from workbench.verify.command import main

    invoke(context, lambda _: main(bug, list_bugs, as_json))


@app.command()
def new(context: Context, name: str) -> None:
    """Write a new listening service, as an installable package in ./NAME."""
    from workbench.new import main

    invoke(context, lambda _: main(name))


dlq = typer.Typer(no_args_is_help=True, help="Dead letters: messages that a role could not handle.")
app.add_typer(dlq, name="dlq")
Ids = Annotated[list[str] | None, Argument(help="From `saga dlq list`.")]
All = Annotated[bool, Option("--all", help="Every dead letter.")]


def _chosen(ids: list[str] | None, all_: bool) -> list[str] | None:
    if bool(ids) == all_:
        raise typer.BadParameter("give either ids or --all")
    return ids or None


@dlq.command("list")
def dlq_list(context: Context, as_json: Json = False) -> None:
    """List them, grouped by error."""
    from workbench.dlq import list_

    invoke(context, lambda settings: list_(settings, as_json))


@dlq.command()
def show(context: Context, id: str) -> None:
    """Show one, with its secrets blanked."""
    from workbench.dlq import show

    invoke(context, lambda settings: show(settings, id))


@dlq.command()
def redrive(context: Context, ids: Ids = None, all_: All = False) -> None:
    """Give each again to the role that failed on it, and to no other."""
    from workbench.dlq import redrive

    invoke(context, lambda settings: redrive(settings, _chosen(ids, all_)))


@dlq.command()
def discard(context: Context, ids: Ids = None, all_: All = False) -> None:
    """Delete them for good."""
    from workbench.dlq import discard

    invoke(context, lambda settings: discard(settings, _chosen(ids, all_)))


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]  # Not every terminal has arrows.
    app(prog_name="saga")
