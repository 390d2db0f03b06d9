"""Settings, from the environment or else from `.env` in the working folder."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import (
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.storage.shards import ALL_SHARDS, Shards

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_NOT_UTF_8 = ".env is not all UTF-8 text: save it again as UTF-8."
_VARIABLE = r"\$\{?\w+\}?|%\w+%"
URL = re.compile(r"[\w+:]{2,}:/+|(?!\w:[\\/]).*:.*@|.*\bpassword *=")
"""Matches a URL, or anything else that may hold a password and so must not become a file's name."""
# Characters to strip from the ends of a value. They come along when a value is pasted, and Docker's
# --env-file leaves quotes and carriage returns in.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"


class SettingsError(Exception):
    pass


class Address(NamedTuple):
    host: str | None
    """None stands for every interface."""
    port: int


def _url_in(text: str) -> re.Match[str] | None:
    """Match the start of a URL in the text, or in what its variables (such as `$DB`) expand to.

    Text that is already a URL is not expanded, since its password may hold `$`.
    """
    return URL.match(text) or URL.match(os.path.expandvars(text).strip(_WRAPPING))


def expanded(text: str, what: str) -> Path:
    """The text as a path, with `~` and variables such as `$HOME` expanded as a shell would.

    `what` names the setting or argument in an error message.
    """
    if _url_in(text):
        raise SettingsError(f"{what} must be a path. A server's URL goes in ELEVENS_DATABASE.")
    path = os.path.expanduser(os.path.expandvars(text))  # noqa: PTH111
    if unknown := re.search(rf"^~[^/\\]*|{_VARIABLE}", path):
        raise SettingsError(
            f"{what} holds {unknown[0]}, which stands for nothing here: spell it out."
        )
    return Path(path)


def bare_token(text: str) -> str:
    """The token, without the quotes, spaces and "Bot " that come along when it is pasted."""
    token = re.sub(r"(?i)^bot\s+", "", text.strip(_WRAPPING)).strip(_WRAPPING)
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        raise ValueError("DISCORD_TOKEN holds a space or a stray character: paste it again.")
    return token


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
    database_url: SecretStr | None = Field(default=None, validation_alias="ELEVENS_DATABASE")
    """ELEVENS_DATABASE again: set only if it names a PostgreSQL server instead of a file."""
    backups: Path | None = Field(default=None, validation_alias="ELEVENS_BACKUPS")
    shard_count: int | None = Field(default=None, validation_alias="ELEVENS_SHARD_COUNT")
    shard_ids: Annotated[tuple[int, ...], NoDecode] = Field(
        default=(), validation_alias="ELEVENS_SHARD_IDS"
    )
    log_level: str = Field(default="INFO", validation_alias="ELEVENS_LOG_LEVEL")
    health_at: Annotated[Address | None, NoDecode] = Field(
        default=None, validation_alias="ELEVENS_HEALTH_AT"
    )
    proxy: SecretStr | None = Field(default=None, validation_alias="ELEVENS_PROXY")

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: str | None) -> str | None:
        return bare_token(value or "") or None

    @field_validator("database", "backups", mode="before")
    @classmethod
    def _path(cls, value: object, info: ValidationInfo) -> Path | None:
        name, text = f"ELEVENS_{info.field_name}".upper(), str(value).strip(_WRAPPING)
        if value is None or (name == "ELEVENS_DATABASE" and _url_in(text)):
            return None if value is None else Path()
        if not text or not text.isprintable():
            raise ValueError(f"{name} is no file name: write \\ as / inside double quotes.")
        return expanded(text, name)

    @field_validator("database_url", mode="before")
    @classmethod
    def _url(cls, value: str | None) -> str | None:
        if not (found := _url_in(text := (value or "").strip(_WRAPPING))):
            return None
        if not re.fullmatch(r"postgres(ql)?(\+\w+)?://", found[0].lower()):
            raise ValueError("ELEVENS_DATABASE must be a file, or a URL that starts postgresql://.")
        # Path.is_file could raise an error that shows the password. os.path.isfile cannot.
        if os.path.isfile(mistaken := os.path.expandvars(text)):  # noqa: PTH113
            raise ValueError(
                "An earlier version took the URL in ELEVENS_DATABASE for a file, and kept the "
                f"games under {Path(Path(mistaken).parts[0]).absolute()}. Move that file to old.db "
                "(and its -wal, if any, to old.db-wal), delete the folder, and run `elevens "
                "restore old.db`. Then change the password, which old logs hold."
            )
        return f"postgresql://{found.string[found.end() :]}"

    @field_validator("health_at", mode="before")
    @classmethod
    def _address(cls, value: str | None) -> Address | None:
        if value is None:
            return None
        text = os.path.expandvars(value.strip(_WRAPPING))
        if unknown := re.search(_VARIABLE, text):
            raise ValueError(f"ELEVENS_HEALTH_AT holds {unknown[0]}, which is not set here.")
        found = re.fullmatch(r"(?:http://)?(?:(\[[\w:]+\]|[\w.-]*):)?(\d{1,5})/?", text)
        if not (found and 0 < int(found[2]) < 2**16):
            raise ValueError("ELEVENS_HEALTH_AT must be a port from 1 to 65535, or host:port.")
        return Address((found[1] or "").strip("[]") or None, int(found[2]))

    @field_validator("proxy", mode="before")
    @classmethod
    def _proxy(cls, value: str | None) -> str | None:
        if value is None:
            return None
        if re.fullmatch(_VARIABLE, text := value.strip(_WRAPPING)):
            text = os.path.expandvars(text)
        with suppress(ValueError):
            url = urlsplit(text if "://" in text else f"http://{text}")
            whole = url.path in ("", "/") and not (url.query or url.fragment) and url.port != 0
            named = re.fullmatch(r"[\w.:-]+", url.hostname or "")
            if url.scheme in ("http", "https") and whole and named:
                return url.geturl()
        raise ValueError(
            "ELEVENS_PROXY must be an HTTP proxy's URL, such as http://user:password@host:3128. "
            "Write /, # or ? in a password as %2F, %23 or %3F."
        )

    @field_validator("shard_count", mode="before")
    @classmethod
    def _count(cls, value: str | None) -> int | None:
        if value is None:
            return None
        if not re.fullmatch(r"0*[1-9]\d{0,3}", text := value.strip(_WRAPPING)):
            raise ValueError("ELEVENS_SHARD_COUNT must be a whole number from 1 to 9999.")
        return int(text)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _ids(cls, value: str | tuple[()]) -> tuple[int, ...]:
        text, ids = re.sub(r" *[-–] *", "-", (value or "").strip(f"{_WRAPPING}[]")), set[int]()
        for part in re.findall(r"[^\s,;]+", text):
            found = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
            if not (found and (span := range(int(found[1]), int(found[2] or found[1]) + 1))):
                raise ValueError("ELEVENS_SHARD_IDS must be like 0,1 or 0-3.")
            ids.update(span)
        return tuple(sorted(ids))

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shard_ids and self.shard_ids[-1] >= (self.shard_count or 0):
            raise ValueError(
                "ELEVENS_SHARD_IDS count from 0, and must be below ELEVENS_SHARD_COUNT."
            )
        if self.shards.split and not self.database_url:
            raise ValueError(
                "Processes that split the shards need ELEVENS_DATABASE=postgresql://…."
            )
        return self

    @property
    def shards(self) -> Shards:
        count = self.shard_count
        return Shards(self.shard_ids or tuple(range(count)), count) if count else ALL_SHARDS

    @field_validator("log_level")
    @classmethod
    def _level(cls, value: str) -> str:
        level = value.strip(_WRAPPING).upper()
        if level not in (*_LEVELS, "WARN"):
            raise ValueError(f"ELEVENS_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
        return level

    @property
    def proxy_url(self) -> str | None:
        return self.proxy.get_secret_value() if self.proxy else None

    def required_token(self) -> str:
        if self.token is None:
            raise SettingsError(
                "DISCORD_TOKEN is not set: run `elevens setup` to put your bot's token in .env, "
                "or try `elevens demo`, which needs none."
            )
        return self.token.get_secret_value()


def _names() -> set[str]:
    return {str(field.validation_alias) for field in Settings.model_fields.values()}


def _refuse_comments() -> None:
    """Refuse a value that ends in a # comment, which systemd and Docker do not strip from a .env.

    A value is let through if a file already has that name, comment and all.
    """
    for name, value in os.environ.items():
        if name.upper() in _names() and re.search(r"(^|\s)#", value):
            path = os.path.expanduser(os.path.expandvars(value.strip(_WRAPPING)))  # noqa: PTH111
            if not os.path.exists(path):  # noqa: PTH110
                raise SettingsError(f"{name} ends in a # comment: give that a line of its own.")


def load_settings() -> Settings:
    _refuse_comments()
    try:
        settings = Settings()
    except UnicodeDecodeError:
        raise SettingsError(_NOT_UTF_8) from None
    except ValidationError as error:
        raise SettingsError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    # Refuse unknown names, since a misspelt ELEVENS_DATABASE would quietly start an empty database.
    for name in map(str.upper, settings.model_extra or ()):
        if "\0" in name:  # PowerShell appends lines in UTF-16, which has NUL bytes.
            raise SettingsError(_NOT_UTF_8)
        if name.startswith("ELEVENS_"):
            raise SettingsError(f"{name} in .env is not a setting: see .env.example.")
    return settings


def near_misses() -> list[str]:
    """A sentence for each environment variable whose name looks like a misspelt setting.

    Other names that begin with ELEVENS_ are left alone, since Kubernetes sets some by itself.
    """
    ours = _names()
    return [
        f"{name} is not a setting: did you mean {meant}?"
        for name in os.environ
        if name.upper() not in ours
        for meant in get_close_matches(name.upper(), ours, n=1, cutoff=0.86)
    ]
