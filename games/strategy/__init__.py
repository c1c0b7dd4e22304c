"""How to play well. Pure, like the engine, and it sees only what a watcher sees."""
