"""Settings, from the environment or else from `.env` in the working folder."""

from pathlib import Path

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict


class SettingsError(Exception):
    pass


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ELEVENS_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        hide_input_in_errors=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("elevens.db")

    def required_token(self) -> str:
        if self.token is None:
            raise SettingsError(
                "DISCORD_TOKEN is not set: put your bot's token in .env (see .env.example), "
                "or try `elevens demo`, which needs none."
            )
        return self.token.get_secret_value()


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise SettingsError(str(error)) from None
