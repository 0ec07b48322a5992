"""Running the scripts that write, and making sure that Redis keeps what it has answered for."""

import asyncio
import secrets
from pathlib import Path
from time import monotonic
from typing import Any

from redis.exceptions import NoScriptError, RedisError, ResponseError

from crescent_server.store.interface import StoreMayForget, StoreWentBack
from crescent_server.store.redis.checks import info_of, is_hidden
from crescent_server.store.redis.durability import find_risk
from crescent_server.store.redis.keys import PREFIX
from crescent_server.store.redis.replicas import WAIT_MS, Replicas

LOOK_SECONDS = 1
EARLY = 0.2  # of that time: a busy writer looks so much sooner, and no write waits for the look
TRIAL_SECONDS = 60  # trial writes hold up the batch that follows them
_BEGINNING = Path(__file__).with_name("writing.lua").read_text()
_ONLY_CHECK = _BEGINNING + "return answer(0)"


def writing_script(name: str) -> str:
    return _BEGINNING + Path(__file__).with_name(name).read_text()


def went_back() -> StoreWentBack:
    return StoreWentBack(
        "Redis has lost writes that it had acknowledged, so nothing more is stored in it. "
        "To return to service, bring back the Redis that has them, or run `crescent-admin restore FILE --replace`. "
        "FILE is your latest backup; or, to go on with what is left, make it now with `crescent-admin backup FILE`."
    )


class Writer:
    def __init__(self, backup_channel: str, *, durable: bool) -> None:
        """If `durable`, it writes nothing while Redis may forget."""
        self._backup_channel, self._durable = backup_channel, durable
        self.receipt_key = f"{PREFIX}receipt:{secrets.token_hex(8)}"
        self._epoch = self.count = 0  # the latest that Redis has answered with; writing.lua explains them
        self._went_back = False
        self._risk: StoreMayForget | None = None
        self._replicas = Replicas()
        self._connections = self._connections_looked_at = 0
        self._look_again_at = self._try_again_at = 0.0
        self._early_look: asyncio.Task[None] | None = None

    def doubts(self, receipt: str | None, count: int) -> bool:
        """Whether a read that was sent at this count, and found this receipt, may be of data that has gone back."""
        return self._went_back or int(receipt or 0) < count

    def reconnected(self) -> None:
        """The address may now lead to another Redis, or to one with other settings."""
        self._connections += 1
        self._try_again_at = 0.0

    async def run(self, script: Any, *arguments: object) -> Any:
        await self._check(client := script.registered_client)
        value = await self._evaluate(script, arguments)
        if self._connections != self._connections_looked_at:  # this write may have opened the connection
            await self._check(client)
        return value

    async def _check(self, client: Any) -> None:
        """Raises if Redis may forget. It asks once a second, and after each new connection."""
        if self._connections != self._connections_looked_at or monotonic() >= self._look_again_at:
            await self._look(client)
        elif not self._early_look and monotonic() >= self._look_again_at - EARLY * LOOK_SECONDS:
            self._early_look = asyncio.create_task(self._look_early(client))
        if risk := self._risk:
            # A loss must be told first: on a Redis that started without its files, mending would overwrite them.
            await self._evaluate(client.register_script(_ONLY_CHECK), ())
            raise StoreMayForget(str(risk))

    async def _look_early(self, client: Any) -> None:
        try:
            await self._look(client)
        except (RedisError, OSError):
            self._look_again_at = 0.0  # the next write finds out why
        finally:
            self._early_look = None

    async def close(self) -> None:
        if self._early_look:
            await asyncio.wait([self._early_look])

    async def _look(self, client: Any) -> None:
        connections, self._look_again_at = self._connections, monotonic() + LOOK_SECONDS
        replication = await info_of(client, "replication")
        if replication and replication["role"] != "master":
            return  # it refuses the write itself
        if replication:
            self._replicas.observe(replication)
        if self._durable:
            trials = self._risk is not None or monotonic() >= self._try_again_at
            self._risk = await find_risk(client, replication, trials=trials)
            if trials:
                self._try_again_at = monotonic() + TRIAL_SECONDS
        self._connections_looked_at = connections

    async def _evaluate(self, script: Any, arguments: tuple[object, ...]) -> Any:
        try:
            try:
                epoch, count, value = await self._send(script, arguments)
            except NoScriptError:
                await script.registered_client.script_load(script.script)
                epoch, count, value = await self._send(script, arguments)
        except ResponseError as error:
            if "WENTBACK" not in str(error):
                raise
            self._went_back = True
            raise went_back() from error
        self._went_back = False
        self._epoch, self.count = max((self._epoch, self.count), (epoch, count))
        return value

    async def _send(self, script: Any, arguments: tuple[object, ...]) -> Any:
        client = script.registered_client
        words = (PREFIX, self._backup_channel, self.receipt_key, self._epoch, self.count, *arguments)
        if not self._replicas.in_step:
            return await client.evalsha(script.sha, 0, *words)
        # WAIT covers only what its own connection has written, and a pipeline keeps to one.
        pipeline = client.pipeline(transaction=False).evalsha(script.sha, 0, *words).wait(1, WAIT_MS)
        reply, replicas = await pipeline.execute(raise_on_error=False)  # its own error would quote the data
        if isinstance(reply, Exception):
            raise reply
        if isinstance(replicas, ResponseError) and (self._durable or not is_hidden(replicas)):
            raise replicas
        if not replicas:
            self._replicas.lost()
        return reply
