"""Since when a refund has been owed."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("payments", sa.Column("owed_since", sa.DateTime(timezone=True)))
