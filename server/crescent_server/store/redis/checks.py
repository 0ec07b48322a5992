"""What a server needs of Redis, tried at start so that the first room does not find it missing."""

from typing import Any

from redis.exceptions import (
    ClusterCrossSlotError,
    ClusterDownError,
    MasterDownError,
    NoPermissionError,
    ResponseError,
)

from crescent_server.store.interface import StoreError
from crescent_server.store.redis.keys import PREFIX

# Trying is surer than asking: an ACL may hide the version, and hosted services report what they like.
# Returns the first command that is refused, and why. UNLINK leads, so that the trial key can be removed.
_TRY_COMMANDS = """
local key, channel = KEYS[1], ARGV[1]
local groups = {
    {{'UNLINK', key}, {'DEL', key}, {'TIME'}, {'PUBLISH', channel, 'trial '}},
    {{'SET', key, 1}, {'GET', key}, {'MGET', key}, {'EXPIRE', key, 60}},
    {{'HSET', key, 'a', 1}, {'HGET', key, 'a'}, {'HMGET', key, 'a'}, {'HDEL', key, 'a'}},
    {{'XADD', key, '0-1', 'a', 1}, {'XRANGE', key, '-', '+'}},
    {{'ZADD', key, 'LT', 1, 'a'}, {'ZRANGE', key, 0, -1}, {'ZRANGEBYSCORE', key, 0, 1}, {'ZSCORE', key, 'a'},
        {'ZCOUNT', key, 0, 1}, {'ZREM', key, 'a'}, {'ZREMRANGEBYSCORE', key, 0, 1}},
}
for _, group in ipairs(groups) do
    for _, command in ipairs(group) do
        local reply = redis.pcall(unpack(command))
        if type(reply) == 'table' and reply.err then
            redis.pcall('UNLINK', key)
            return {command[1], reply.err}
        end
    end
    redis.call('UNLINK', key)
end
"""


async def check_requirements(redis: Any, where: str, trial_key: str, channel: str) -> None:
    def refusal(cause: str) -> StoreError:
        return StoreError(f"Cannot use {where}: {cause} (docs/stores.md lists what the server needs).")

    try:
        async with redis.pubsub() as subscription:
            await subscription.subscribe(channel)
            await subscription.get_message(timeout=2)
    except ResponseError as error:
        cause = "its ACL does not let this user" if isinstance(error, NoPermissionError) else "it cannot"
        raise refusal(f"{cause} SUBSCRIBE to the channel {channel}") from error
    try:
        script = await redis.script_load(_TRY_COMMANDS)
        refused = await redis.evalsha(script, 1, trial_key, channel)
    except ResponseError as error:
        raise refusal(f"it does not run scripts: {reason(error)}") from error
    if refused:
        command, why = refused
        if command == "ZADD" and "syntax error" in why:
            raise refusal("it is too old, as Redis 6.2 or later is needed")
        raise refusal(f"it refuses {command}: {why}")


def reason(error: Exception) -> str:
    """Without a script's digest, or the arguments of an unknown command, which for AUTH are the password."""
    return str(error).partition(", with args beginning")[0].partition(" script: ")[0].rstrip(".")


async def refuse_cluster(redis: Any, where: str) -> None:
    """A cluster refuses these two keys together, whichever of its nodes is asked."""
    try:
        await redis.exists(PREFIX + "format", PREFIX + "heads")
    except MasterDownError:  # redis-py counts it among a cluster's errors
        raise
    except (ClusterCrossSlotError, ClusterDownError) as error:
        raise StoreError(
            f"Cannot use {where}: it is a Redis Cluster, and the server needs all its keys in one place. "
            "Use a Redis with cluster-enabled no, which may have replicas."
        ) from error


async def info_of(redis: Any, section: str) -> dict[str, Any] | None:
    """None if Redis hides it."""
    try:
        return dict(await redis.info(section))
    except ResponseError as error:
        if is_hidden(error):
            return None
        raise


def is_hidden(error: ResponseError) -> bool:
    return isinstance(error, NoPermissionError) or "unknown command" in str(error).lower()
