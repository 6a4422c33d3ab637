"""Keep amendments apart from orders, posts in lanes, and replays"""

import json
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

from campaigns.store.format_1 import ending_of, name_deed

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    text = sqlmodel.sql.sqltypes.AutoString()
    added: list[tuple[str, str, Any, Any]] = [
        ("matches", "narration", text, ""),
        ("matches", "arriving", sa.Boolean(), sa.false()),
        ("matches", "shelved", sa.Boolean(), sa.false()),
        ("drafts", "format", sa.Integer(), "1"),
        ("drafts", "rules_version", sa.Integer(), "1"),
        ("outbox", "lane", text, ""),
        ("places", "board_mark", text, ""),
    ]
    for table, name, kind, default in added:
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))

    op.execute(
        "UPDATE matches SET narration = (SELECT narration FROM drafts WHERE match_id = matches.id) "
        "WHERE id IN (SELECT match_id FROM drafts)"
    )
    with op.batch_alter_table("drafts") as drafts:
        drafts.drop_column("narration")

    op.add_column("order_sheets", sa.Column("amendment", sa.Text(), nullable=True))
    op.execute("UPDATE order_sheets SET amendment = orders WHERE amended")
    with op.batch_alter_table("order_sheets") as sheets:
        sheets.drop_column("amended")

    op.create_table(
        "replays",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("filename", text, nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.Column("alt", text, nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("match_id"),
    )
    op.execute(
        "UPDATE matches SET phase = 'BATTLES' "
        "WHERE phase = 'LIVE' AND game_id = 'return-to-olympus'"
    )
    _name_deeds(op.get_bind())
    _name_endings(op.get_bind())


def _name_endings(connection: sa.Connection) -> None:
    for row in connection.execute(
        sa.text("SELECT id, result FROM matches WHERE phase = 'OVER'")
    ).all():
        result = json.loads(row.result)
        connection.execute(
            sa.text("UPDATE matches SET result = :result WHERE id = :id"),
            {"id": row.id, "result": json.dumps(result | {"ending": ending_of(result["reason"])})},
        )


def _name_deeds(connection: sa.Connection) -> None:
    answered: dict[int, dict[int, Any]] = defaultdict(dict)
    requests = sa.text("SELECT * FROM requests WHERE answered ORDER BY number")
    for request in connection.execute(requests).mappings():
        answered[request["match_id"]][request["number"]] = request
    notes = sa.text("SELECT id, match_id, entry FROM log WHERE deed = 'NOTE' ORDER BY id")
    for row in connection.execute(notes).all():
        if name_deed(entry := json.loads(row.entry), answered[row.match_id]):
            connection.execute(
                sa.text("UPDATE log SET deed = :deed, entry = :entry WHERE id = :id"),
                {"id": row.id, "deed": entry["deed"].upper(), "entry": json.dumps(entry)},
            )
