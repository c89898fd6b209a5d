import threading
from concurrent.futures import ThreadPoolExecutor

from avm.base.once import loaded_once


def test_threads_that_ask_together_share_one_load():
    loads, all_asked = [], threading.Barrier(8)

    @loaded_once
    def table(name):
        loads.append(name)
        threading.Event().wait(0.05)  # lets the others run
        return [name]

    def ask(_):
        all_asked.wait()
        return table("streets")

    with ThreadPoolExecutor(8) as pool:
        assert len({id(found) for found in list(pool.map(ask, range(8)))}) == 1
    assert loads == ["streets"]
