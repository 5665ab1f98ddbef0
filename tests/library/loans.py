"""A second domain on the chassis: a lending library. `test_copy.py` runs it where no order code exists."""

import asyncio
import json
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Column, MetaData, Table, Text, select

from chassis.backend import Backend
from chassis.handlers import Handlers
from chassis.inputs import Input
from chassis.role import Role
from chassis.rows import Rows
from chassis.runtime.node import Node
from chassis.runtime.steps import run_steps
from chassis.settings import Settings
from chassis.tables import service_store
from contracts.envelope import Event


class BookRequested(Event):
    topic = "library.commands"
    reader: str

    def discriminator(self):
        return self.reader


class BookLent(Event):
    topic = "library.shelves"
    reader: str


@dataclass
class Book:
    title: str
    reader: str = ""


books = Table("books", MetaData(), Column("title", Text, primary_key=True), Column("reader", Text))
commands, shelves = Handlers(), Handlers()


@commands.on
def ask(reader: str) -> BookRequested:
    return BookRequested(reader=reader)


@commands.on
def note(event: BookLent, book: Book) -> None:
    book.reader = event.reader


@shelves.on
def lend(event: BookRequested, book: Book) -> BookLent | None:
    if book.reader:
        return None
    book.reader = event.reader
    return BookLent(reader=event.reader)


def role(name, handlers):
    return Role(
        name, service_store(name, books.metadata, Path(__file__).with_name("migrations")), handlers, Rows(books, Book)
    )


async def main():
    async with Backend(Settings()) as backend, asyncio.timeout(60), asyncio.TaskGroup() as tasks:
        nodes = [await Node(each, backend).open() for each in (role("commands", commands), role("shelves", shelves))]
        for node in nodes:
            tasks.create_task(run_steps(node))
        requests = [
            Input.local("first", "Iracema"),
            Input.local("second", "Iracema"),
            Input.local("second", "Ubirajara"),
        ]
        await nodes[0].transact(lambda batch: batch.apply(requests))
        while len(loans := await nodes[0].database.read(lambda db: dict(db.execute(select(books)).all()))) < 2:
            await asyncio.sleep(0.02)
        for node in nodes:
            node.stop()
    print(json.dumps(loans))


asyncio.run(main())
