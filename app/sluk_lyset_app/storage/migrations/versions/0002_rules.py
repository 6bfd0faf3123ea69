"""Format 2 keeps a game's rules apart from its moves. Games in format 1 stay as they are."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("rules", sa.Text))
    op.create_table(
        "large_rules",
        sa.Column(
            "game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("rules", sa.Text, nullable=False),
    )
