"""The page's modules as one script, so that it loads in one round trip and nobody needs Node.js to build it.

It reads only what our own files and the vendored Preact use: named imports and exports, and no circle. It refuses the
rest at start.
"""

import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r'^import\s*\{([^}]*)\}\s*from\s*"([^"]+)";', re.MULTILINE)
_DECLARATION = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r"\bexport\s*\{([^}]*)\};")
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


def bundle(sources: Mapping[str, str], entry: str) -> str:
    """`sources` has each module's text by its address. Each runs once, after those that it imports."""
    wrapped: dict[str, str] = {}

    def add(address: str, importers: tuple[str, ...]) -> None:
        if address in importers:
            raise ValueError(f"These modules import each other: {' '.join(importers)}")
        if address not in wrapped:
            for found in _IMPORT.finditer(sources[address]):
                add(_resolved(found[2], address), (*importers, address))
            wrapped[address] = _wrapped(address, sources[address])

    add(entry, ())
    return "const modules = {};\n" + "".join(wrapped.values())


def _resolved(path: str, importer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _pairs(names: str) -> list[tuple[str, str]]:
    """From `a, b as c`: each name as it was, and as it will be."""
    words = [name.split() for name in names.split(",")]
    return [(name[0], name[-1]) for name in words if name]


def _wrapped(address: str, source: str) -> str:
    def as_constants(found: re.Match[str]) -> str:
        names = ", ".join(f"{theirs}: {ours}" if theirs != ours else ours for theirs, ours in _pairs(found[1]))
        return f'const {{ {names} }} = modules["{_resolved(found[2], address)}"];'

    exports = _DECLARATION.findall(source)
    exports += [f"{public}: {own}" for names in _EXPORT_LIST.findall(source) for own, public in _pairs(names)]
    body = _EXPORT_LIST.sub("", _DECLARATION.sub("", _IMPORT.sub(as_constants, _COMMENT_LINES.sub("", source))))
    if left_over := _LEFT_OVER.search(body):
        raise ValueError(f"{address} cannot be bundled: {left_over[0]}")
    return f'modules["{address}"] = (() => {{\n{body}\nreturn {{ {", ".join(exports)} }};\n}})();\n'
