"""A server's life, from opening its store to the signal that stops it."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches

from crescent_server.admin.migrations.upgrade import open_for_serving
from crescent_server.gateway.server import CannotStart, serving
from crescent_server.hosting.node import Node
from crescent_server.runtime import process
from crescent_server.runtime.config import Config
from crescent_server.store.interface import StoreError, StoreMayForget
from crescent_server.workers.dealer import can_pair_swiss
from crescent_shared.signals import on_signal
from crescent_shared.solver import has_solver

log = logging.getLogger("crescent_server")


def run(config: Config) -> None:
    logging.basicConfig(level=config.log_level.upper(), format="%(asctime)s %(levelname)s %(message)s")
    # Below this it logs every connection, and at debug level every frame, tokens included.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    _warn_of_misspelt_variables()
    config = _fitted_to_installation(config)
    process.tune()
    try:
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(_serve(config))
    except StoreMayForget as error:
        sys.exit(f"crescent-server: {error}\nTo start anyway, and risk losing players' data, add --allow-data-loss")
    except (StoreError, CannotStart) as error:
        sys.exit(f"crescent-server: {error}")


def _warn_of_misspelt_variables() -> None:
    """Only those near a setting, since the terminal client has variables of its own."""
    known = [f"CRESCENT_{name.upper()}" for name in Config.model_fields]
    for name in os.environ:
        if name.upper() not in known and (meant := get_close_matches(name, known, n=1, cutoff=0.9)):
            log.warning("%s is no setting, and is ignored. Did you mean %s?", name, meant[0])


def _fitted_to_installation(config: Config) -> Config:
    """Two libraries have no build for some systems."""
    if not can_pair_swiss():
        log.warning("rustworkx is not installed, so this server cannot pair Swiss tournaments.")
    if config.solver_queue and not has_solver():
        log.warning("Numba is not installed, so the solver is off: no winnable deals and no bots.")
        return config.model_copy(update={"solver_queue": 0})
    return config


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop


def _stop_when_stdin_closes(stop: asyncio.Event) -> None:
    """A program that started this server can then never leave it behind, even if it is killed."""
    loop = asyncio.get_running_loop()

    def wait() -> None:
        while os.read(0, 1024):
            pass
        loop.call_soon_threadsafe(stop.set)

    threading.Thread(target=wait, daemon=True).start()


async def _serve(config: Config) -> None:
    stop = asyncio.Event()
    on_signal(signal.SIGINT, stop.set)
    on_signal(signal.SIGTERM, stop.set)
    if sys.platform == "win32":
        on_signal(signal.SIGBREAK, stop.set)  # how a service manager asks
    if config.stop_with_stdin:
        _stop_when_stdin_closes(stop)
    store = await open_for_serving(config.data, config.redis, durable=not config.allow_data_loss)
    try:
        for warning in await store.warnings():
            log.warning("%s", warning)
        async with serving(node := Node(store, config)) as gateway:
            print(f"Crescent Race is serving at {gateway.local_url}")
            print(f"Data is kept in {'Redis' if config.redis else config.data}.")
            if config.private:
                print("It is private: a new name needs an invitation from crescent-admin invite.")
            if share := config.public_url or gateway.network_url:
                print(f"Friends open {share} in a browser, or use --server {share}", flush=True)
            else:
                print("Only this computer can connect. To let friends in, add --host 0.0.0.0", flush=True)
            collecting = asyncio.create_task(process.collect_garbage(gateway.sockets, node.logs))
            await stop.wait()
            collecting.cancel()
    finally:
        await store.close()
