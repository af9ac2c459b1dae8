"""Runs oaigen on a terminal, and answers its questions."""

import os
import pty
import select
import subprocess
import termios
import time
from functools import partial

from hosts import OAIGEN


def converse(arguments, dialogue, status=0, env=None):
    """Waits for each text of `dialogue`, and types its answer. Returns what was shown before each."""
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = (env or {}) | {"TERM": "xterm"}
    child, screens = subprocess.Popen([OAIGEN, *arguments], env=env, **streams), []

    def read_until(is_ready):
        screens.append(b"")
        deadline = time.monotonic() + 60
        while not is_ready():
            assert time.monotonic() < deadline, screens
            if select.select([ours], [], [], 0.01)[0]:
                screens[-1] += os.read(ours, 4096)

    def is_asked(question, answer):
        # A question is shown a moment before oaigen listens, which it does with the echo off.
        # A secret that is typed in that moment is thrown away.
        is_listening = not termios.tcgetattr(theirs)[3] & termios.ECHO
        return question.encode() in screens[-1] and (is_listening or not answer)

    try:
        for question, answer in dialogue:
            read_until(partial(is_asked, question, answer))
            os.write(ours, answer.encode())
        read_until(lambda: child.poll() is not None)
        assert child.returncode == status, screens
    finally:
        child.kill()
        os.close(ours)
        os.close(theirs)
    return screens[:-1]
