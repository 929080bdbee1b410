"""What keeps a worker process, and the programs that it starts, within bounds."""

import contextlib
import os
import signal
import sys

if sys.platform == "win32":
    import ctypes

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the unused fields run together."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("working_set", ctypes.c_size_t * 2),
            ("process_count", ctypes.c_uint32),
            ("affinity", ctypes.c_size_t),
            ("priorities", ctypes.c_uint32 * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("process_memory", ctypes.c_size_t),
            ("job_memory", ctypes.c_size_t * 3),
        )

    _EXTENDED_LIMITS = 9
    _LIMIT_PROCESS_MEMORY = 0x100
    _KILL_ON_JOB_CLOSE = 0x2000

    def confine(memory_bytes: int) -> None:
        """Limit this process's memory, and have its children end with it."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = _JobLimits(
            flags=_LIMIT_PROCESS_MEMORY | _KILL_ON_JOB_CLOSE, process_memory=memory_bytes
        )
        kernel.SetInformationJobObject(
            job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 is this process.

    def kill_family(pid: int) -> None:
        """Nothing to do: the job object closes with the worker, and ends its children."""

else:
    import resource

    def confine(memory_bytes: int) -> None:
        """Limit this process's memory, and let `kill_family` reach its children."""
        os.setsid()
        os.nice(5)  # The window comes first.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Refused where a lower limit is already in force, and by macOS.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))

    def kill_family(pid: int) -> None:
        """Kill a confined process and whatever it started."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
