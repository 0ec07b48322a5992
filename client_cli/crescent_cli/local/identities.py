"""Who the player is on each server. Each identity has a file, so two terminals never write over each other."""

import hashlib
import secrets
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from crescent_cli.connection.address import Server
from crescent_cli.local import files
from crescent_cli.local.system import try_to_lock
from crescent_shared.language import Refusal
from crescent_shared.names.typed import name_key

TOKENS_KEPT = 10


def _file_for(text: str, suffix: str) -> Path:
    return files.home() / "identities" / (hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24] + suffix)


def _own_file(server: Server, label: str) -> Path:
    return _file_for(f"{server.key} {label}", ".json")


def unsent_file(player: str, room: str) -> Path:
    return _file_for(player, f".{_file_for(room, '').name}.unsent")


def unsent_files(player: str) -> list[Path]:
    pattern = _file_for(player, ".*.unsent")
    return list(pattern.parent.glob(pattern.name))


def identity_file(server: Server, label: str) -> Path:
    """The label of a name that was changed leads on to the new one, for as long as that is kept."""
    own = path = _own_file(server, label)
    passed = {own}
    while onward := files.load(path).get("renamed"):
        if (path := path.with_name(onward)) in passed or not path.exists():
            return own
        passed.add(path)
    return path


def are_same(server: Server, label: str, other: str) -> bool:
    return identity_file(server, label) == identity_file(server, other)


def claim(server: Server, label: str, stack: ExitStack) -> bool:
    """Holds the identity until `stack` closes. False if another terminal on this computer holds it."""
    lock = identity_file(server, label).with_suffix(".lock")
    with files.writing_in(lock.parent):
        lock.touch(0o600)
    return try_to_lock(stack.enter_context(lock.open("rb")))


def load_or_create(server: Server, label: str) -> dict[str, Any]:
    """A new one is saved before its hello, so that a lost welcome does not cost the name."""
    path = identity_file(server, label)
    saved = files.load(path)
    if "nonce" not in saved:
        saved = {"server": server.url, "nonce": secrets.token_hex(16), "tokens": []}
        files.save(path, saved)
    return saved


def tokens(server: Server, label: str) -> list[str]:
    saved = files.load(path := identity_file(server, label)).get("tokens", [])
    if not isinstance(saved, list) or not all(isinstance(token, str) for token in saved):
        raise files.damaged(path)
    return saved


def name(server: Server, label: str) -> str:
    """As it was at the last sign-in."""
    return str(files.load(identity_file(server, label)).get("name", label))


def signed_in(server: Server) -> list[str]:
    """The names of all who have a token for it here."""
    saved = map(_readable, (files.home() / "identities").glob("*.json"))
    return sorted(
        one["name"] for one in saved if one.get("server") == server.url and one.get("tokens") and "name" in one
    )


def player(server: Server, label: str) -> str | None:
    """The id at the last sign-in."""
    return files.load(identity_file(server, label)).get("player")


def is_deleted(server: Server, label: str) -> bool:
    return bool(files.load(identity_file(server, label)).get("deleted"))


def note_deleted(server: Server, label: str) -> None:
    path = identity_file(server, label)
    files.save(path, files.load(path) | {"deleted": True})


def keep_token(server: Server, label: str, player: str, name: str, token: str) -> None:
    """Older tokens are kept too: the server may get its data back."""
    saved = load_or_create(server, label)
    tokens = [token, *(older for older in saved["tokens"] if older != token)]
    if (changed := saved | {"player": player, "name": name, "tokens": tokens[:TOKENS_KEPT], "deleted": False}) != saved:
        files.save(identity_file(server, label), changed)


def drop_tokens(server: Server, label: str, void: Collection[str]) -> None:
    """The identity goes with its last token."""
    path = identity_file(server, label)
    saved = files.load(path)
    if kept := [token for token in saved.get("tokens", []) if token not in void]:
        files.save(path, saved | {"tokens": kept})
    else:
        _remove(path)


def relabel(server: Server, old_label: str, new_label: str, *, leave_pointer: bool = False) -> None:
    """Tokens that were already under the new label are tried after these."""
    source, target = identity_file(server, old_label), _own_file(server, new_label)
    moved, kept = files.load(source), files.load(target)
    if source == target or "tokens" not in moved:  # another terminal may just have heard of the same new name
        return
    files.save(target, moved | {"tokens": moved["tokens"] + kept.get("tokens", [])})
    if leave_pointer:
        files.save(source, {"renamed": target.name})
    else:
        source.unlink()


def carry_over(old: Server, new: Server) -> None:
    """Copies, once, what was saved while a bare host meant plain http. What the new address has already stays."""
    settings, done = files.settings(), f"carried over {new.key}"
    if done in settings or not (names := signed_in(old)):
        return
    # A setting's key is its kind, the server, and perhaps more.
    own = {key: value for key, value in settings.items() if old.key in key.split(" ")}
    entries = [label for key, label in own.items() if key.startswith("entry ")]
    for label in {*map(name_key, names), *entries}:
        if tokens(old, label) and not tokens(new, label):
            files.save(_own_file(new, label), files.load(identity_file(old, label)) | {"server": new.url})
    for key, value in own.items():
        if (moved := key.replace(old.key, new.key, 1)) not in settings:
            files.remember(moved, value)
    files.remember(done, "yes")


def _readable(path: Path) -> dict[str, Any]:
    """A damaged file may be another server's, and is refused when it is needed."""
    try:
        return files.load(path)
    except Refusal:
        return {}


def _remove(identity: Path) -> None:
    """With its unsent moves, and the pointers from its earlier names."""
    for unsent in unsent_files(str(files.load(identity).get("player"))):
        unsent.unlink(missing_ok=True)
    doomed, folder = [identity], identity.parent
    pointers = {path: onward for path in folder.glob("*.json") if (onward := _readable(path).get("renamed"))}
    for gone in doomed:
        doomed += [path for path in pointers if pointers[path] == gone.name and path not in doomed]
        gone.unlink(missing_ok=True)
