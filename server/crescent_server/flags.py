"""Command-line flags made from the fields of `Config`."""

import argparse
from collections.abc import Iterable

from pydantic import ValidationError

from crescent_server.config import Config


def flag_of(field: str) -> str:
    return "--" + field.replace("_", "-")


def add_flags(parser: argparse.ArgumentParser, fields: Iterable[str]) -> None:
    for name in fields:
        field = Config.model_fields[name]
        is_switch = field.annotation is bool
        default = "" if is_switch or field.default in (None, []) else f" (default: {field.default})"
        parser.add_argument(
            flag_of(name),
            default=argparse.SUPPRESS,
            nargs="?" if is_switch else None,
            const="true" if is_switch else None,
            metavar="true|false" if is_switch else "VALUE",
            help=f"{field.description}{default}",
        )


def read_config(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> Config:
    try:
        return Config(**{name: value for name, value in vars(arguments).items() if name in Config.model_fields})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        why = problem["msg"].removeprefix("Value error, ")
        parser.exit(2, f"{parser.prog}: bad value for {flag_of(name)} (or CRESCENT_{name.upper()}): {why}\n")
