"""The API does what its description says."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

CONFIG = """
[dictionaries]
codes = {{ values = ["{code}"] }}
races = {{ values = ["{race}"] }}
ids = {{ values = ["{ann.id}", "{bob.id}"] }}

[parameters]
"path.code" = {{ dictionary = "codes", probability = 0.7 }}
"path.race" = {{ dictionary = "races", probability = 0.7 }}
"path.id" = {{ dictionary = "ids", probability = 0.7 }}
"""


async def test_schemathesis_finds_nothing(sqlite_site, club, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(**vars(club)))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{sqlite_site.url}/api/v1/openapi.json"]
    command += ["--checks", "all", "--seed", "1", "--max-examples", "15", "--generation-database", "none"]
    done = await asyncio.to_thread(
        subprocess.run, command, cwd=tmp_path, env=os.environ | {"no_proxy": "*"}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
