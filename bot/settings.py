"""What the host configures, from the environment or a `.env` file."""

from typing import Self

from pydantic import Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from campaigns.core.errors import Unreadable
from campaigns.store.directory import Shards
from campaigns.store.urls import read_url


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="OLYMPUS_", env_file=".env", env_file_encoding="utf-8-sig", extra="ignore"
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database_url: SecretStr = SecretStr("sqlite:///olympus.db")
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: list[int] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        read_url(self.database_url.get_secret_value())
        if not set(self.shard_ids or ()) <= set(range(self.shard_count or 0)):
            raise ValueError("Each of OLYMPUS_SHARD_IDS must be below OLYMPUS_SHARD_COUNT.")
        return self

    @property
    def shards(self) -> Shards:
        if self.shard_ids and self.shard_count:
            return Shards(tuple(sorted(set(self.shard_ids))), self.shard_count)
        return Shards()


def read_settings() -> HostSettings:
    try:
        return HostSettings()
    except ValidationError as error:
        # Pydantic's own report would quote the values, and with them the token.
        problems = [
            "".join(f"OLYMPUS_{str(name).upper()}: " for name in problem["loc"][:1])
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        ]
        raise Unreadable("\n".join(problems)) from None
