"""What every feature's commands are made with."""
