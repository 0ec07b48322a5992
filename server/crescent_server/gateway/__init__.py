"""The edge: sockets, HTTP and limits. Frames are parsed once, here."""
