"""Whether the system says that a folder is on another machine, where SQLite's locks and shared memory fail."""

import os
import re
import subprocess
import sys
from pathlib import Path

from crescent_server.store.interface import StoreMayForget

LINUX_MOUNTS = Path("/proc/self/mounts")
NETWORK_KINDS = {
    *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "davfs", "afs", "ncpfs", "sshfs"),
    *("ceph", "ceph-fuse", "glusterfs", "lustre", "beegfs", "gpfs", "gfs2", "ocfs2"),
    *("rclone", "s3fs", "gcsfuse"),
}


def find_risk(folder: Path) -> StoreMayForget | None:
    kind = _kind_of(folder.resolve())
    if kind not in NETWORK_KINDS:
        return None
    return StoreMayForget(
        f"{folder} is a network folder ({kind}), where SQLite can lose or damage data. "
        "Give --data a folder on a local disk, or use --redis. "
        "`crescent-admin --data OLD move NEW` takes existing data there."
    )


def _kind_of(folder: Path) -> str:
    if sys.platform == "win32":  # where resolving has turned a mapped drive's letter into its share
        return "smbfs" if folder.drive.startswith("\\\\") else ""
    mounts = _mounts()
    return next((mounts[str(place)] for place in (folder, *folder.parents) if str(place) in mounts), "")


def _mounts() -> dict[str, str]:
    """The kind of file system at each mount point. A later mount covers an earlier one.

    psutil could tell, but it is a compiled dependency for this one question.
    """
    if sys.platform == "darwin":
        listing = subprocess.run(["/sbin/mount"], capture_output=True, check=False).stdout
        return dict(re.findall(r" on (/.*) \((\w+)", os.fsdecode(listing)))
    if not LINUX_MOUNTS.exists():
        return {}
    rows = (line.split(b" ") for line in LINUX_MOUNTS.read_bytes().splitlines())
    return {_unescaped(place): os.fsdecode(kind).removeprefix("fuse.") for _, place, kind, *_ in rows}


def _unescaped(place: bytes) -> str:
    return os.fsdecode(re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), place))
