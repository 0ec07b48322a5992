"""What every feature draws and asks with."""
