"""Who the player is on a server, their account, and other players' conduct."""
