import os
from pathlib import Path

import pytest

from bot.settings import Settings, SettingsError, load_settings


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "ELEVENS_"))]:
        monkeypatch.delenv(name)

    def from_file(text, encoding="utf-8"):
        Path(".env").write_bytes(text.encode(encoding))
        return load_settings()

    return from_file


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffDISCORD_TOKEN=a.b-c\r\nELEVENS_LOG_LEVEL=\r\n",
        ' DISCORD_TOKEN = "a.b-c" # mine',
        "export discord_token='Bot a.b-c'",
        "DISCORD_TOKEN=“a.b-c”\u200b\nSOMEONE_ELSES=1",
        "DISCORD_TOKEN=\nDISCORD_TOKEN=bot a.b-c",
    ],
)
def test_a_file_as_people_save_it(load, text):
    assert load(text).required_token() == "a.b-c"


def test_the_environment_wins_and_may_keep_its_quotes(load, monkeypatch):
    monkeypatch.setenv("ELEVENS_DATABASE", '"~/my games.db"\r')
    assert load("ELEVENS_DATABASE=other.db").database == Path.home() / "my games.db"


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("DISCORD_TOKEN=secret", "utf-16", "UTF-8"),
        ("DISCORD_TOKEN=secret half", "utf-8", "DISCORD_TOKEN"),
        ("DISCORD_TOKEN=secret\nELEVENS_LOG_LEVEL=loud", "utf-8", "ELEVENS_LOG_LEVEL"),
        ("ELEVENS_DATABSE=x.db", "utf-8", "ELEVENS_DATABSE"),
        ("ELEVENS_DATABASE=mysql://me:secret@host/db", "utf-8", "postgresql://"),
        ("ELEVENS_DATABASE=me:secret@host/db", "utf-8", "postgresql://"),
        ("ELEVENS_HEALTH_AT=70000", "utf-8", "ELEVENS_HEALTH_AT"),
        ("ELEVENS_HEALTH_AT=localhost", "utf-8", "ELEVENS_HEALTH_AT"),
        ("ELEVENS_HEALTH_AT=$NO_SUCH_PORT", "utf-8", "NO_SUCH_PORT"),
        ("ELEVENS_PROXY=socks5://me:secret@host:1080", "utf-8", "ELEVENS_PROXY"),
        ("ELEVENS_PROXY=http://me:secret/word@host", "utf-8", "ELEVENS_PROXY"),
        ("ELEVENS_SHARD_COUNT=two", "utf-8", "ELEVENS_SHARD_COUNT"),
        ("ELEVENS_SHARD_IDS=0", "utf-8", "below ELEVENS_SHARD_COUNT"),
        ("ELEVENS_SHARD_COUNT=4\nELEVENS_SHARD_IDS=3-1", "utf-8", "0,1 or 0-3"),
        ("ELEVENS_SHARD_COUNT=4\nELEVENS_SHARD_IDS=0", "utf-8", "postgresql://"),
        ("ELEVENS_DATABASE=~data/e.db", "utf-8", "~data"),
        ("ELEVENS_DATABASE=$NOWHERE/e.db", "utf-8", "NOWHERE"),
        ("DISCORD_TOKEN=secret\r\n", "utf-16-le", "UTF-8"),
        (r'ELEVENS_DATABASE="C:\bots\new.db"', "utf-8", "ELEVENS_DATABASE"),
    ],
)
def test_a_bad_file_names_the_cause_and_not_the_token(load, text, encoding, cause):
    with pytest.raises(SettingsError, match=cause) as refused:
        load(text, encoding)
    assert "secret" not in str(refused.value)


def test_the_example_and_the_docs_list_every_setting_and_backups_are_on(load):
    root = Path(__file__).parent.parent
    example, docs = (
        (root / name).read_text("utf-8") for name in (".env.example", "docs/hosting.md")
    )
    assert load(example) == load("ELEVENS_BACKUPS=backups")
    for setting in (field.validation_alias for field in Settings.model_fields.values()):
        assert f"\n{setting}=" in example and f"`{setting}`" in docs


def test_a_variable_in_a_path_is_expanded(load):
    assert load("ELEVENS_DATABASE=$HOME/e.db").database == Path(os.environ["HOME"], "e.db")


@pytest.mark.parametrize("ids", ["0,1,2", "0-2", '"2, 0 – 1"', "[0, 1, 2]"])
def test_shards_on_a_server(load, ids):
    settings = load(
        f"ELEVENS_DATABASE=postgres://a:secret@b/c\nELEVENS_SHARD_COUNT=4\nELEVENS_SHARD_IDS={ids}"
    )
    assert settings.shards == ((0, 1, 2), 4) and "secret" not in repr(settings)


URL = "postgresql://bot:secret$HOME@host/games"


@pytest.mark.parametrize("value", [URL, "$DATABASE_URL", "${DATABASE_URL}"])
def test_a_variable_may_hold_a_url_which_is_not_expanded(load, monkeypatch, value):
    monkeypatch.setenv("DATABASE_URL", URL)
    settings = load(f"ELEVENS_DATABASE={value}")
    assert settings.database_url.get_secret_value() == URL and "secret" not in repr(settings)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ELEVENS_DATABASE=$DATABASE_URL", "elevens restore"),
        ("ELEVENS_DATABASE=data/$DATABASE_URL", "postgresql://"),
        ("ELEVENS_BACKUPS=$DATABASE_URL", "must be a path"),
        (f"ELEVENS_BACKUPS={URL}", "must be a path"),
    ],
)
def test_a_url_never_names_a_file(load, monkeypatch, line, cause):
    monkeypatch.setenv("DATABASE_URL", URL)
    Path(URL).parent.mkdir(parents=True)
    Path(URL).touch()
    with pytest.raises(SettingsError, match=cause) as refused:
        load(line)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("name", ["ELEVENS_DATABASE", "ELEVENS_BACKUPS", "DISCORD_TOKEN"])
@pytest.mark.parametrize("value", ["secret # mine", f"{URL}\t#mine", "# none"])
def test_a_comment_that_systemd_passes_on_is_refused(load, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=f"{name} ends in a # comment") as refused:
        load("")
    assert "secret" not in str(refused.value)


def test_a_file_that_was_named_with_its_comment_keeps_opening(load, monkeypatch):
    (file := Path("elevens.db # the games")).touch()
    monkeypatch.setenv("ELEVENS_DATABASE", file.name)
    assert load("").database == file


@pytest.mark.parametrize(
    ("text", "host"),
    [("8080", None), ("$PORT", None), ('"localhost:${PORT}"', "localhost"), ("[::1]:8080", "::1")],
)
def test_where_health_is_served(load, monkeypatch, text, host):
    monkeypatch.setenv("PORT", "8080")
    assert load(f"ELEVENS_HEALTH_AT={text}").health_at == (host, 8080)


@pytest.mark.parametrize(
    "text", ["http://me:pa$s@proxy:3128", "me:pa$s@proxy:3128", "$HTTPS_PROXY"]
)
def test_a_proxy(load, monkeypatch, text):
    monkeypatch.setenv("HTTPS_PROXY", "http://me:pa$s@proxy:3128")
    assert load(f"ELEVENS_PROXY={text}").proxy_url == "http://me:pa$s@proxy:3128"
