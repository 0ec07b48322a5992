"""Whether Redis is set up to keep what it acknowledges."""

from typing import Any

from redis.exceptions import ResponseError

from crescent_server.store.interface import StoreMayForget
from crescent_server.store.redis.checks import info_of, is_hidden
from crescent_server.store.redis.keys import PREFIX

WANTED = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
_RISK = "Redis may forget what it has acknowledged"
_TRIAL_KEY = PREFIX + "trial:sync"
_TRIALS, _LATE_TRIALS = 8, 2
_TRIAL_MS = 20  # a slow disk does not count against this: with `always`, Redis syncs before it looks at the time again


async def find_risk(redis: Any, replication: dict[str, Any] | None, *, trials: bool = True) -> StoreMayForget | None:
    """`replication` is that part of INFO, if Redis shows it. `trials` are a few writes, where it hides CONFIG."""
    if replication is None:
        return StoreMayForget(
            f"{_RISK}, as it hides INFO, which shows its settings and its replicas. "
            "To mend that, run this in redis-cli as its administrator, and add +info where the user is defined:\n"
            f"    ACL SETUSER {redis.get_connection_kwargs().get('username') or 'default'} +info"
        )
    found = await _settings(redis, trials=trials)
    wrong = [key for key, value in WANTED.items() if found.get(key, value) != value]
    if not wrong:
        return None
    causes = ", ".join(f"{key} {found[key]}" for key in wrong)
    to_set = [key for key in WANTED if key in wrong or key not in found]
    lines = "".join(f"    CONFIG SET {key} {WANTED[key]}\n" for key in to_set)
    # Not by way of its file: restarted with appendonly newly on, Redis ignores its snapshot and starts empty.
    return StoreMayForget(
        f"{_RISK}, as it has {causes}. To mend that, run these in redis-cli while it is running:\n"
        f"{lines}    CONFIG REWRITE\n"
        "If it has no configuration file to rewrite, then add the same settings to the command that starts it."
    )


async def durability_warnings(redis: Any) -> list[str]:
    if risk := await find_risk(redis, await info_of(redis, "replication")):
        return [str(risk)]
    if "appendfsync" not in await _settings(redis, trials=True):
        return [
            "Redis hides CONFIG and has no WAITAOF, so the server cannot tell whether it has appendfsync always. "
            "Let this user run CONFIG GET (+config|get), or use Redis 7.2 or later."
        ]
    return []


async def evicts_live_data(redis: Any) -> bool:
    """As far as Redis shows its settings."""
    memory = await info_of(redis, "memory") or {}
    return bool(memory.get("maxmemory")) and memory["maxmemory_policy"].startswith("allkeys")


async def _settings(redis: Any, *, trials: bool) -> dict[str, str]:
    """Those that Redis shows, or that can be told from what it does."""
    try:
        found = await redis.config_get("*append*") | await redis.config_get("maxmemory-policy")
    except ResponseError:
        found = {}
    if "appendonly" not in found:
        found["appendonly"] = "yes" if (await redis.info("persistence")).get("aof_enabled") else "no"
    if "maxmemory-policy" not in found:
        found["maxmemory-policy"] = (await redis.info("memory")).get("maxmemory_policy", "unknown")
    if trials and "appendfsync" not in found and found["appendonly"] == "yes":
        found |= await _tried_fsync(redis)
    return dict(found)


async def _tried_fsync(redis: Any) -> dict[str, str]:
    """With `always` a write reaches the disk at once. Otherwise only a few do, by luck, and the rest are late."""
    late = 0
    for _ in range(_TRIALS):
        # Sent together, since some versions count a write as synced once they have turned to anything else.
        trial = redis.pipeline(transaction=False).set(_TRIAL_KEY, 1, ex=60).waitaof(1, 0, _TRIAL_MS)
        for reply in (replies := await trial.execute(raise_on_error=False)):
            if isinstance(reply, ResponseError):
                if is_hidden(reply):
                    return {}
                raise reply
        is_on_disk, _replicas = replies[-1]
        late += not is_on_disk
        if late == _LATE_TRIALS:
            return {"appendfsync": "other than always"}
    return {"appendfsync": "always"}
