"""Keep prepared events, contests and unread letters"""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "contests",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("board_id", sa.Integer(), nullable=True),
        sa.Column(
            "verdict",
            sa.Enum("WON", "LOST", "DRAWN", name="verdict", native_enum=False, length=20),
            nullable=True,
        ),
        sa.Column("opened_on", sa.Integer(), nullable=False),
        sa.Column("settled_on", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("match_id", "number"),
    )
    op.create_table(
        "prepared_events",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("words", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("edits", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("match_id", "number"),
    )
    added = [
        ("drafts", "interludes", "[]"),
        ("matches", "barred", "[]"),
        ("matches", "unread", "{}"),
    ]
    for table, name, empty in added:
        op.add_column(table, sa.Column(name, sa.Text(), nullable=False, server_default=empty))
    op.add_column("matches", sa.Column("rest_until", sqlmodel.sql.sqltypes.UTCDateTime()))
