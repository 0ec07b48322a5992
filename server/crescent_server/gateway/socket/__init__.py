"""An open WebSocket: framing, limits, pings and closing. It knows nothing of what the frames say."""

from crescent_server.gateway.socket.connection import CLOSE_SECONDS, Listener, Socket

__all__ = ["CLOSE_SECONDS", "Listener", "Socket"]
