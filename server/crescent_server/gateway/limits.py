"""Rates, and what each address is allowed."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from time import monotonic

from crescent_server.runtime.config import Config


class Bucket:
    """Allows `burst` at once, and `rate` a second after that."""

    __slots__ = ("_burst", "_level", "_rate", "_seen")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._level, self._seen = rate, burst, burst, monotonic()

    def level(self) -> float:
        now = monotonic()
        self._level, self._seen = min(self._burst, self._level + (now - self._seen) * self._rate), now
        return self._level

    def take(self, count: int = 1) -> bool:
        if self.level() < count:
            return False
        self._level -= count
        return True

    def borrow(self, count: float = 1) -> float:
        """Take regardless, and say how many seconds to wait for it."""
        self._level = self.level() - count
        return max(0, -self._level / self._rate)

    def seconds_until_one(self) -> float:
        return max(0, (1 - self.level()) / self._rate)

    @property
    def full(self) -> bool:
        return self.level() >= self._burst


def lookups_bucket(config: Config) -> Bucket:
    return Bucket(config.lookup_rate, 10 * config.lookup_rate)


class Allowance:
    def __init__(self, config: Config, address: str) -> None:
        self.address = address
        self.connections = 0  # WebSockets
        self.http_connections = 0
        self.names = Bucket(config.names_per_address / 3600, config.names_per_address)
        self.guesses = Bucket(config.guesses_per_address / 60, config.guesses_per_address)
        self.games = Bucket(config.games_per_address / 3600, config.games_per_address)
        self._games_by_player: dict[str, Bucket] = {}
        self._games_per_player, self._tidy_at = config.games_per_player, 1000
        self.made_files = Bucket(2, 30)
        self.lookups = lookups_bucket(config)  # over HTTP
        # Previews have their own, so that opening a link takes nothing from the sockets and scripts next door.
        self.previews = lookups_bucket(config)
        self.preview_guesses = Bucket(config.guesses_per_address / 240, max(1, config.guesses_per_address / 4))

    def take_game(self, player: str) -> bool:
        """Each player has a share, so that one cannot use up their neighbours'."""
        if len(self._games_by_player) >= self._tidy_at:
            self._games_by_player = {one: share for one, share in self._games_by_player.items() if not share.full}
            self._tidy_at = 1000 + 2 * len(self._games_by_player)
        share = self._games_by_player.setdefault(player, Bucket(self._games_per_player / 3600, self._games_per_player))
        return share.take() and self.games.take()

    @property
    def unused(self) -> bool:
        buckets = [self.names, self.guesses, self.made_files, self.lookups, self.previews, self.preview_guesses]
        buckets += [self.games, *self._games_by_player.values()]
        return not (self.connections or self.http_connections) and all(bucket.full for bucket in buckets)


class Allowances:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._by_address: dict[str, Allowance] = {}
        self._tidy_at = 1000

    def of(self, address: str) -> Allowance:
        if address not in self._by_address:
            if len(self._by_address) >= self._tidy_at:
                self._by_address = {key: kept for key, kept in self._by_address.items() if not kept.unused}
                self._tidy_at = 1000 + 2 * len(self._by_address)
            self._by_address[address] = Allowance(self._config, address)
        return self._by_address[address]


def _parse(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip().partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address


def is_trusted(peer: str, proxies: Sequence[IPv4Network | IPv6Network]) -> bool:
    return any(_parse(peer) in proxy for proxy in proxies)


def true_address(peer: str, forwarded_for: Sequence[str], proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """The last hop that is not a trusted proxy. One IPv6 subscriber has a whole /64."""
    address = _parse(peer)
    for hop in reversed(",".join(forwarded_for).split(",")):
        if not any(address in proxy for proxy in proxies):
            break
        try:
            address = _parse(hop)
        except ValueError:
            break
    return str(address if address.version == 4 or address.is_loopback else ip_network((address, 64), strict=False))


def is_own_address(peer: str, forwarded_for: Sequence[str], proxies: Sequence[IPv4Network | IPv6Network]) -> bool:
    """False where the true address is this computer's or a proxy's, even of one that is not trusted."""
    if forwarded_for and not is_trusted(peer, proxies):
        return False
    address = true_address(peer, forwarded_for, proxies).partition("/")[0]
    return not (_parse(address).is_loopback or is_trusted(address, proxies))
