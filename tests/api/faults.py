"""What a decoder may do, for a process to import by name."""

import os
import signal
import threading


def crash(ports):
    os.kill(os.getpid(), signal.SIGKILL)


def hang(ports):
    threading.Event().wait()
