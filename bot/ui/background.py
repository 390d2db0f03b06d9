"""Work that no interaction is waiting for."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.storage.database import StorageError

log = logging.getLogger(__name__)


@contextmanager
def logged(what: str) -> Iterator[None]:
    """For work in the background, where an error that escaped could end the loop for good."""
    try:
        yield
    except StorageError as error:
        log.error("%s must wait, as the database failed: %s.", what, error)
    except Exception:
        log.exception("%s failed.", what)
