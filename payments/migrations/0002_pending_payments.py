"""Payments that take time, and refunds that fail."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for column in (
        sa.Column("reference", sa.Text(), nullable=False, server_default=""),
        sa.Column("next_action", sa.Text()),
        sa.Column("waiting_since", sa.DateTime(timezone=True)),
        sa.Column("failed_refunds", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("refunded_by_operator", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("payments", column)
    known = sa.text("reference != ''")
    op.create_index("payments_reference", "payments", ["reference"], sqlite_where=known, postgresql_where=known)
