"""Declaring commands: the options that all of them take, and groups of options that several share."""

import inspect
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Context, Option, Typer

from crescent_cli.options import _, options
from crescent_shared.codes import LocalCode
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.language import Refusal

MAX_FILE_BYTES = 256 * 2**20


def new_group(help: str, **more: Any) -> Typer:
    settings = {"help_option_names": ["-h", "--help"]}
    return Typer(help=help, rich_markup_mode=None, pretty_exceptions_enable=False, context_settings=settings, **more)


app = new_group(_("Race friends at Crescent, the two-pack solitaire. With no command, it opens the home screen."))
Json = Annotated[bool, Option("--json", help=_("Print JSON."))]
Language = Literal["en", "ru"]
Preset = Literal["standard", "strict", "no-wrap", "classic", "casual", "blind"]


@dataclass
class Common:
    server: Annotated[
        str | None, Option(envvar="CRESCENT_SERVER", help=_("A host, host:port or URL. It is remembered."))
    ] = None
    name: Annotated[str | None, Option(help=_("Play under this name; each name is a player of its own."))] = None
    lang: Annotated[Language | None, Option(help=_("The language; otherwise the locale's."))] = None
    plain: Annotated[bool, Option("--plain", help=_("Line by line, for pipes and screen readers."))] = False
    ascii: Annotated[bool, Option("--ascii", help=_("Draw with ASCII only."))] = False


@dataclass
class RuleOptions:
    rules: Annotated[Preset | None, Option(case_sensitive=False, help=_("A preset; the options below change it."))] = (
        None
    )
    reshuffles: Annotated[int | None, Option(min=0, max=20, help=_("How many reshuffles."))] = None
    take_back: Annotated[bool | None, Option(help=_("Cards may leave a foundation for a pile."))] = None
    wrap: Annotated[bool | None, Option(help=_("Ace and king are neighbours."))] = None
    transfer: Annotated[bool | None, Option(help=_("Cards may cross between foundations."))] = None
    undo: Annotated[bool | None, Option(help=_("Moves may be undone."))] = None
    face_down: Annotated[bool | None, Option(help=_("Cards are hidden until they come to the top."))] = None

    def chosen(self) -> Rules | None:
        given = {key: value for key, value in vars(self).items() if value is not None}
        return replace(PRESETS[given.pop("rules", "standard")], **given) if given else None


Winnable = Annotated[bool | None, Option(help=_("Deal only what the solver has won. On where that is quick."))]


@dataclass
class RaceOptions:
    winnable: Winnable = None
    time_limit: Annotated[int | None, Option(min=1, help=_("Seconds for the race (1800)."))] = None
    grace: Annotated[int | None, Option(min=0, help=_("Seconds left to the others after the first win (300)."))] = None
    countdown: Annotated[int | None, Option(min=0, help=_("Seconds before the start (5)."))] = None

    def settings(self, rule_options: RuleOptions, **more: object) -> dict[str, Any]:
        rules = rule_options.chosen()
        given = {"rules": rules and rules.to_json(), **vars(self), **more}
        return {key: value for key, value in given.items() if value is not None}


def _flattened(function: Callable[..., Any]) -> Callable[..., None]:
    """A plain function for Typer: dataclass parameters become their fields, and a coroutine is run."""
    own = inspect.signature(function).parameters
    groups: dict[str, Any] = {
        name: parameter.annotation for name, parameter in own.items() if is_dataclass(parameter.annotation)
    }
    members = {name: inspect.signature(group).parameters for name, group in (groups | {"": Common}).items()}

    def run(**given: Any) -> None:
        for name, group in members.items():
            values = {key: given.pop(key) for key in group}
            if name:
                given[name] = groups[name](**values)
            else:
                vars(options).update({key: value for key, value in values.items() if value})
        if inspect.iscoroutine(result := function(**given)):
            import asyncio

            asyncio.run(result)

    flat = [parameter for name, parameter in own.items() if name not in groups]
    flat += [parameter for group in members.values() for parameter in group.values()]
    run.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run


def command(name: str, help: str, group: Typer = app) -> Callable[[Callable[..., Any]], object]:
    return lambda function: group.command(name, help=help)(_flattened(function))


@app.callback(invoke_without_command=True)
@_flattened
def _home(context: Context) -> None:
    if context.invoked_subcommand:
        return
    if not options.full_screen:
        print(context.get_help())
        return
    from crescent_cli.screens.app import CrescentApp
    from crescent_cli.screens.home import HomeScreen

    CrescentApp(HomeScreen).run()


def print_json(data: object) -> None:
    print(json.dumps(data), flush=True)


def read_file(path: Path) -> bytes:
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(LocalCode.TOO_LARGE, "{path} is larger than 256 MB.", path=path)
    return data
