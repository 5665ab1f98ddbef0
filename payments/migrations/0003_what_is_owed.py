"""What a failed refund leaves owed, and what an operator paid outside the provider."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("owed", "paid_by_other_means"):
        op.add_column("payments", sa.Column(name, sa.Numeric().with_variant(sa.Text(), "sqlite")))
