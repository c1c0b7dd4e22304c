import tracemalloc

import pytest

from games.engine.records.reading import UnreadableRecord, read_record


@pytest.mark.parametrize(
    ("field", "item", "times", "words"),
    [
        (b"events", b"{}", 100_000, "damaged"),
        (b"seats", b"{}", 100_000, "damaged"),
        (b"seeds", b"7", 100_000, "damaged"),
        (b"events", b"{}", 5_000_000, "too large"),
    ],
)
def test_a_record_full_of_rubbish_is_refused_in_little_memory(field, item, times, words):
    data = b'{"format": 1, "%s": [%s]}' % (field, b",".join([item] * times))
    tracemalloc.start()
    try:
        with pytest.raises(UnreadableRecord, match=words):
            read_record(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 15 * 2**20
