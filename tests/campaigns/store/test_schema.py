from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from campaigns.store.database import opened
from campaigns.store.tables import Match


async def test_the_migrations_give_the_tables(database_url):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), Match.metadata)

    async with opened(database_url) as database, database.reader.connect() as connection:
        await database.migrate()
        assert await connection.run_sync(differences) == []
