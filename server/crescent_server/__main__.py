"""`crescent-server`. It loads no more than it needs to answer --version, or --help, or to refuse a flag."""

import sys

from crescent_shared.start_up import answer_version, collect_seldom

PROGRAM = "crescent-server"


def main() -> None:
    answer_version(PROGRAM)
    collect_seldom()
    from crescent_server.runtime import flags
    from crescent_server.runtime.config import Config

    def serve(**given: object) -> None:
        """Referee Crescent races. Every flag is also a variable: --public-url is CRESCENT_PUBLIC_URL."""
        config = flags.read_config(given.items())
        from crescent_server.main import run

        run(config)

    program = flags.new_program()
    program.command()(flags.taking([*map(flags.setting, Config.model_fields), flags.VERSION], serve))
    with flags.speaking_as(PROGRAM):
        sys.exit(program(flags.with_switches_set(sys.argv[1:]), PROGRAM, standalone_mode=False))


if __name__ == "__main__":
    main()
