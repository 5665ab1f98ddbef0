"""When each order got its first answer, from which backpressure learns the saga's rate."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("orders", sa.Column("answered_at", sa.DateTime(timezone=True)))
    answered = sa.text("answered_at IS NOT NULL")
    op.create_index("orders_answered", "orders", ["answered_at"], sqlite_where=answered, postgresql_where=answered)
