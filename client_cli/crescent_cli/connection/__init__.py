"""A connection that mends itself. This package is the public library for bots: see docs/bots.md."""

from crescent_cli.connection.client import Connection
from crescent_cli.connection.transport import ServerError
from crescent_shared.language import Refusal

__all__ = ["Connection", "Refusal", "ServerError"]
