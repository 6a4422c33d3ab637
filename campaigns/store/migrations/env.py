"""Alembic's entry point. Whoever calls Alembic supplies the connection."""

from typing import Literal

from alembic import context

from campaigns.store.columns import Json
from campaigns.store.tables import Match


def plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration must not import today's value types, which will change after it is written."""
    if kind == "type" and isinstance(item, Json):
        return f"sa.{item.impl_instance!r}"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Match.metadata,
    render_as_batch=True,
    render_item=plain_type,
)
with context.begin_transaction():
    context.run_migrations()
