import gc
from concurrent.futures import ThreadPoolExecutor

from plsa_teach.course.kernel import kernel


def test_kernels_in_turn_leave_nothing_open(recwarn):
    def printed(number):
        with kernel() as run:
            return run(f"print({number})", 300)[0].text

    gc.collect()
    recwarn.clear()  # of what other tests have left
    with ThreadPoolExecutor(1) as pool:
        assert list(pool.map(printed, (1, 2))) == ["1\n", "2\n"]
    gc.collect()
    assert [str(one.message) for one in recwarn if one.category is ResourceWarning] == []
