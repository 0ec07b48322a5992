import sys
from pathlib import Path

from crescent_shared.protocol.generate import generated_files

CHECKOUT = Path(__file__).parents[4]

if not (CHECKOUT / "client_web").is_dir():
    sys.exit("This writes into a checkout of the project, so run it from one.")
for name, text in generated_files().items():
    (CHECKOUT / name).write_text(text, encoding="utf-8", newline="\n")
    print(name)
