"""The shortest scripts that do a command's job with a peer. They check and preserve far less."""
