"""What Windows and macOS do in their own way."""

import os
import sys
from pathlib import Path
from typing import BinaryIO


def system_language() -> str:
    """Such as `ru_RU` or `ru-RU`, on the systems that need not set LANG. Empty if unknown."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return _mac_language() if sys.platform == "darwin" else ""


def _mac_language() -> str:
    import plistlib
    from xml.parsers.expat import ExpatError

    path = Path(os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist"))
    try:
        return str(plistlib.loads(path.read_bytes())["AppleLanguages"][0])
    except (OSError, ValueError, LookupError, TypeError, ExpatError):
        return ""


def legacy_input_encoding() -> str:
    """For input that is not UTF-8. On Windows, programs write to a pipe in the console's code page."""
    if sys.platform == "win32":
        import ctypes

        if code_page := ctypes.windll.kernel32.GetConsoleCP():
            return f"cp{code_page}"
    return sys.stdin.encoding


def try_to_lock(file: BinaryIO) -> bool:
    """False if someone else holds the file's lock. Closing the file lets go of it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
