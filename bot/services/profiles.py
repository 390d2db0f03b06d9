"""Reading and changing a player's preferences."""

from bot.storage import preferences
from bot.storage.preferences import Preferences
from bot.storage.transactions import Database


class Profiles:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.languages: dict[int, str] = {}
        """The language of each player who chose one. Kept in memory, since every press needs it."""

    async def load_languages(self) -> None:
        async with self._database.transaction() as tx:
            self.languages = await preferences.languages(tx)

    async def choose_language(self, user_id: int, language: str | None) -> None:
        async with self._database.transaction(user_id) as tx:
            await preferences.set_language(tx, user_id, language)
        await self.load_languages()

    async def of(self, user_id: int) -> Preferences:
        async with self._database.transaction() as tx:
            return await preferences.of(tx, user_id)

    async def change(self, user_id: int, name: str, value: bool) -> Preferences:
        async with self._database.transaction(user_id) as tx:
            changed = (await preferences.of(tx, user_id))._replace(**{name: value})
            await preferences.save(tx, user_id, changed)
        return changed
