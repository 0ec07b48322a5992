"""Declaring commands to Typer."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import is_dataclass
from typing import Annotated, Any

from typer import BadParameter, Context, Option, Typer
from typer.core import TyperGroup

from crescent_cli.commands.option_groups import Common
from crescent_cli.options import _, options
from crescent_cli.ui.actions.notices import notices
from crescent_shared.language import Refusal
from crescent_shared.protocol.problems import what_is_wrong


def new_group(help: str, **more: Any) -> Typer:
    settings = {"help_option_names": ["-h", "--help"]}
    return Typer(help=help, rich_markup_mode=None, pretty_exceptions_enable=False, context_settings=settings, **more)


@contextmanager
def _in_our_words() -> Iterator[None]:
    """Typer checks values with pydantic, and would repeat what that says."""
    try:
        yield
    except BadParameter as error:
        from pydantic import ValidationError

        if isinstance(error.__cause__, ValidationError):
            error.message = what_is_wrong(error.__cause__.errors()[0]).render(options.lang)
        raise


class _Program(TyperGroup):
    @_in_our_words()
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args)

    @_in_our_words()
    def invoke(self, ctx: Any) -> Any:
        """It reads the arguments of the command."""
        return super().invoke(ctx)


app = new_group(
    _("Race friends at Crescent, the two-pack solitaire. With no command, it opens the home screen."), cls=_Program
)


def _tell_unseen_notices() -> None:
    for text in notices.take():
        from crescent_cli.ui.text.layout import complain

        complain(text)


def _flattened(function: Callable[..., Any]) -> Callable[..., None]:
    """A plain function for Typer: dataclass parameters become their fields, and a coroutine is run."""
    own = inspect.signature(function).parameters
    groups: dict[str, Any] = {
        name: parameter.annotation for name, parameter in own.items() if is_dataclass(parameter.annotation)
    }

    def run(**given: Any) -> None:
        def take(group: type) -> dict[str, Any]:
            return {name: given.pop(name) for name in inspect.signature(group).parameters}

        vars(options).update({name: value for name, value in take(Common).items() if value})
        for name, group in groups.items():
            given[name] = group(**take(group))
        try:
            if inspect.iscoroutine(result := function(**given)):
                import asyncio

                asyncio.run(result)
        finally:
            _tell_unseen_notices()

    flat = [parameter for name, parameter in own.items() if name not in groups]
    flat += [
        parameter for group in (*groups.values(), Common) for parameter in inspect.signature(group).parameters.values()
    ]
    run.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run


def command(name: str, help: str, group: Typer = app) -> Callable[[Callable[..., Any]], object]:
    return lambda function: group.command(name, help=help)(_flattened(function))


def default_command(group: Typer) -> Callable[[Callable[..., Any]], object]:
    """It also runs before each of the group's commands, and takes the common options there."""
    return lambda function: group.callback(invoke_without_command=True)(_flattened(function))


def _plain_home(context: Context) -> None:
    """What is the player's own, on the server that they last used; and the commands."""
    from crescent_cli.local import files

    print(context.get_help())
    if options.server or files.setting("server"):
        import asyncio

        from crescent_cli.commands.online import show_overview

        print()
        with suppress(Refusal):  # the commands that need no server still work
            asyncio.run(show_overview(as_json=False))


@default_command(app)
def _home(context: Context, version: Annotated[bool, Option("--version", help=_("Show the version."))] = False) -> None:
    """`version` is here for the help: `main` has answered it."""
    if context.invoked_subcommand:
        return
    if not options.full_screen:
        return _plain_home(context)
    from crescent_cli.home.screens.home import HomeScreen
    from crescent_cli.ui.screens.app import CrescentApp

    CrescentApp(HomeScreen).run()
