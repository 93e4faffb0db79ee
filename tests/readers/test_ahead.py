import threading
from contextlib import closing
from itertools import count, islice

import pytest

from transformers_pt.system import ahead


@pytest.fixture(autouse=True, params=[1, 2])
def _cores(request, monkeypatch):
    monkeypatch.setattr(ahead, "cores", lambda: request.param)


def test_every_item_comes_in_order_and_before_the_error():
    def broken():
        yield from range(100)
        raise EOFError

    found = []
    with pytest.raises(EOFError):
        found.extend(ahead.ahead(broken()))
    assert found == list(ahead.ahead(iter(range(100)))) == list(range(100))


def test_little_is_read_ahead_and_no_thread_outlives_the_reader():
    source, before = count(), set(threading.enumerate())
    with closing(ahead.ahead(source)) as items:
        assert list(islice(items, 5)) == [0, 1, 2, 3, 4]
    assert set(threading.enumerate()) <= before
    assert next(source) < 10
