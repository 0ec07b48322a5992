"""A real Caddy on loopback."""

from pathlib import Path

from tests.support.programs import ROOT, Program, free_port, need


class Caddy(Program):
    """With the project's own Caddyfile, pointed at these nodes. It speaks plain http, so it asks for no certificate."""

    def __init__(self, folder, nodes):
        port, folder = free_port(), Path(folder)
        options = "{\n\tadmin off\n\tdefault_bind 127.0.0.1\n}\n"
        (folder / "Caddyfile").write_text(options + (ROOT / "deploy" / "Caddyfile").read_text())
        variables = [
            f"DOMAIN=http://127.0.0.1:{port}",
            f"UPSTREAMS={' '.join(node.address for node in nodes)}",
            f"XDG_CONFIG_HOME={folder}",
            f"XDG_DATA_HOME={folder}",
        ]
        command = ["env", *variables, need("caddy"), "run", "--config", folder / "Caddyfile"]
        super().__init__(command, port, folder / "caddy.log")
