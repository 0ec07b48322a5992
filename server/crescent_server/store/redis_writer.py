"""Running the scripts that write, and making sure that Redis keeps what it has answered for."""

import secrets
from pathlib import Path
from time import monotonic
from typing import Any

from redis.exceptions import NoScriptError, ResponseError

from crescent_server.store.interface import StoreWentBack
from crescent_server.store.redis_checks import info_of
from crescent_server.store.redis_keys import PREFIX
from crescent_server.store.redis_replicas import WAIT_MS, Replicas

LOOK_SECONDS = 1


def writing_script(name: str) -> str:
    return "".join(Path(__file__).with_name(part).read_text() for part in ("writing.lua", name))


def went_back() -> StoreWentBack:
    return StoreWentBack(
        "Redis has lost writes that it had acknowledged, so nothing more is stored in it. "
        "To return to service, bring back the Redis that has them, or run `crescent-admin restore FILE --replace`. "
        "FILE is your latest backup; or, to go on with what is left, make it now with `crescent-admin backup FILE`."
    )


class Writer:
    def __init__(self, backup_channel: str) -> None:
        self._backup_channel = backup_channel
        self.receipt_key = f"{PREFIX}receipt:{secrets.token_hex(8)}"
        self._epoch = self.count = 0  # the latest that Redis has answered with; writing.lua explains them
        self._went_back = False
        self._replicas = Replicas()
        self._connections = self._connections_looked_at = 0
        self._look_again_at = 0.0

    def doubts(self, receipt: str | None, count: int) -> bool:
        """Whether a read that was sent at this count, and found this receipt, may be of data that has gone back."""
        return self._went_back or int(receipt or 0) < count

    def reconnected(self) -> None:
        """The address may now lead to another Redis."""
        self._connections += 1

    async def run(self, script: Any, *arguments: object) -> Any:
        await self._look(script.registered_client)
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
        if isinstance(replicas, Exception):
            raise replicas
        if not replicas:
            self._replicas.lost()
        return reply

    async def _look(self, client: Any) -> None:
        connections = self._connections
        if connections == self._connections_looked_at and monotonic() < self._look_again_at:
            return
        self._look_again_at = monotonic() + LOOK_SECONDS
        info = await info_of(client, "replication")
        if info and info["role"] == "master":
            self._replicas.observe(info)
        self._connections_looked_at = connections
