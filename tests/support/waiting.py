import time

PATIENCE = 30


def until(condition, what="the condition", patience=PATIENCE):
    """The first true value that `condition` gives."""
    give_up_at = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < give_up_at, f"Gave up waiting for {what}."
        time.sleep(0.03)
    return value
