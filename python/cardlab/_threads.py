"""Gets a run's threads out of Python code once their games are no longer needed."""

import ctypes


def stop(threads: list[int]) -> None:
    """Raises `SystemExit` in each thread, as soon as it runs Python code."""
    for thread in threads:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread), ctypes.py_object(SystemExit)
        )
