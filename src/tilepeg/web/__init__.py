"""The local page and its JSON routes. Needs the extra `web`; `tilepeg serve` starts it."""
