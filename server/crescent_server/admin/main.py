"""`crescent-admin`. It answers --version before it loads the commands."""

import sys

from crescent_shared.start_up import answer_version, collect_seldom


def main() -> None:
    answer_version("crescent-admin")
    collect_seldom()
    import asyncio

    from crescent_server.admin.command_line import FAILURES, run
    from crescent_server.runtime.flags import speaking_as

    with speaking_as("crescent-admin"):
        try:
            print(asyncio.run(run(sys.argv[1:])))
        except FAILURES as error:
            sys.exit(f"crescent-admin: {error}")
