import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade():
    op.create_table("books", sa.Column("title", sa.Text(), primary_key=True), sa.Column("reader", sa.Text()))
