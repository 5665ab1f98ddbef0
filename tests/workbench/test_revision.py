"""`saga revision` writes the migration that makes a database match the declared tables."""

import ast
from decimal import Decimal

import pytest
from sqlalchemy import Column, Integer, MetaData, Table, Text, create_engine, inspect, select

from chassis import Amount, Instant, Json, call_queue_columns, service_store
from chassis.db.schema import upgrade
from tests.stack import saga_here
from workbench.revision import write_next
from workbench.text.terminal import BadInput


def store(folder, *columns):
    table = Table("notes", MetaData(), Column("id", Text, primary_key=True), *call_queue_columns("notes"), *columns)
    return service_store("notes", table.metadata, folder)


def names(folder):
    return sorted(path.name for path in folder.glob("*.py"))


def test_each_change_gets_the_next_number_and_plain_types(tmp_path, capsys):
    write_next(store(tmp_path), "Create")
    second = store(tmp_path, Column("price", Amount), Column("at", Instant), Column("tags", Json(list[str] | None)))
    write_next(second, "Add a price")
    assert names(tmp_path) == ["0001_create.py", "0002_add_a_price.py"]
    assert all("chassis" not in path.read_text() for path in tmp_path.glob("*.py"))

    engine, table = create_engine("sqlite://"), second.schemas[-1].metadata.tables["notes"]
    with engine.begin() as db:
        upgrade(db, store(tmp_path).schemas[-1])
        db.execute(table.insert().values(id="A", calls=(), attempts=0, price=Decimal("0.10")))
        assert str(db.scalar(select(table.c.price))) == "0.10"
        assert [index["name"] for index in inspect(db).get_indexes("notes")] == ["notes_due"]
    engine.dispose()

    capsys.readouterr()
    write_next(store(tmp_path, Column("price", Amount), Column("at", Instant), Column("tags", Text)), "Again")
    assert capsys.readouterr().out.startswith("Nothing has changed")
    assert len(names(tmp_path)) == 2


def test_it_warns_of_lost_data_and_of_a_column_that_stored_rows_cannot_fill(tmp_path, capsys):
    write_next(store(tmp_path, Column("old", Integer)), "Create")
    write_next(store(tmp_path, Column("new", Integer, nullable=False)), "Rename")
    warnings = " ".join(capsys.readouterr().err.split())
    assert "It drops old, with its data" in warnings
    assert "unless new has a server_default" in warnings


def test_the_message_stays_text(tmp_path):
    write_next(store(tmp_path), message := '../say """hi""" \\N {x}"')
    assert ast.get_docstring(ast.parse((tmp_path / "0001_say_hi_n_x.py").read_text())) == message


@pytest.mark.parametrize(("folder", "message"), [("site-packages/notes", "Create"), ("notes", " ")])
def test_an_installed_copy_or_an_empty_message_is_refused(folder, message, tmp_path):
    with pytest.raises(BadInput):
        write_next(store(tmp_path / folder), message)
    assert list(tmp_path.iterdir()) == []


def test_the_command_finds_a_role_by_its_name():
    assert saga_here("revision", "payments", "Nothing").stdout.startswith("Nothing has changed")
    assert saga_here("revision", "nobody", "Nothing").exit_code == 2
