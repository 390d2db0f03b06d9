"""Settings, from the environment or else from `.env` in the working folder."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_NOT_UTF_8 = ".env is not all UTF-8 text: save it again as UTF-8."
# What comes along with a pasted value. Docker's --env-file also leaves quotes and CRs in.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"


class SettingsError(Exception):
    pass


def expanded(text: str, what: str) -> Path:
    """With `~` and `$HOME` replaced, as a shell would have done."""
    path = os.path.expanduser(os.path.expandvars(text))  # noqa: PTH111
    if unknown := re.search(r"^~[^/\\]*|\$\{?\w+\}?|%\w+%", path):
        raise SettingsError(
            f"{what} holds {unknown[0]}, which stands for nothing here: spell it out."
        )
    return Path(path)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        hide_input_in_errors=True,
        extra="allow",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default=Path("elevens.db"), validation_alias="ELEVENS_DATABASE")
    log_level: str = Field(default="INFO", validation_alias="ELEVENS_LOG_LEVEL")

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: str | None) -> str | None:
        token = re.sub(r"(?i)^bot\s+", "", (value or "").strip(_WRAPPING)).strip(_WRAPPING)
        if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
            raise ValueError("DISCORD_TOKEN holds a space or a stray character: paste it again.")
        return token or None

    @field_validator("database", mode="before")
    @classmethod
    def _path(cls, value: object) -> Path:
        text = str(value).strip(_WRAPPING)
        if not text or not text.isprintable():
            raise ValueError(
                "ELEVENS_DATABASE is no file name: write \\ as / inside double quotes."
            )
        return expanded(text, "ELEVENS_DATABASE")

    @field_validator("log_level")
    @classmethod
    def _level(cls, value: str) -> str:
        level = value.strip(_WRAPPING).upper()
        if level not in (*_LEVELS, "WARN"):
            raise ValueError(f"ELEVENS_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
        return level

    def required_token(self) -> str:
        if self.token is None:
            raise SettingsError(
                "DISCORD_TOKEN is not set: put your bot's token in .env (see .env.example), "
                "or try `elevens demo`, which needs none."
            )
        return self.token.get_secret_value()


def load_settings() -> Settings:
    try:
        settings = Settings()
    except UnicodeDecodeError:
        raise SettingsError(_NOT_UTF_8) from None
    except ValidationError as error:
        raise SettingsError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    # A misspelt ELEVENS_DATABASE would quietly start an empty database.
    for name in map(str.upper, settings.model_extra or ()):
        if "\0" in name:  # As in a line that PowerShell has appended, in UTF-16.
            raise SettingsError(_NOT_UTF_8)
        if name.startswith("ELEVENS_"):
            raise SettingsError(f"{name} in .env is not a setting: see .env.example.")
    return settings


def near_misses() -> list[str]:
    """Sentences on names in the environment that look like ours. Kubernetes sets unlike ones."""
    ours = [str(field.validation_alias) for field in Settings.model_fields.values()]
    return [
        f"{name} is not a setting: did you mean {meant}?"
        for name in os.environ
        if name.upper() not in ours
        for meant in get_close_matches(name.upper(), ours, n=1, cutoff=0.86)
    ]
