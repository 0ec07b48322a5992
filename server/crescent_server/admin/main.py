"""`crescent-admin`. It answers --version before it loads the commands."""

import sys

from crescent_shared.start_up import answer_version, collect_seldom


def main() -> None:
    answer_version("crescent-admin")
    collect_seldom()
    import asyncio
    import signal

    from crescent_server.admin.command_line import FAILURES, run
    from crescent_server.runtime.flags import speaking_as

    # As after Ctrl+C, so that a draft or a half-loaded backup is cleared away. A shell's background job ignores that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda _number, _frame: signal.raise_signal(signal.SIGINT))
    with speaking_as("crescent-admin"):
        try:
            print(asyncio.run(run(sys.argv[1:])))
        except KeyboardInterrupt:
            sys.exit("crescent-admin: Stopped, perhaps before the end. Run it again to be sure.")
        except FAILURES as error:
            sys.exit(f"crescent-admin: {error}")
