"""Runs oaigen on a terminal, and answers its questions."""

import os
import pty
import select
import subprocess
import termios
import time

from hosts import OAIGEN


def converse(arguments, dialogue, status=0, env=None):
    """Waits for each text of `dialogue`, and types its answer. Returns what was shown before each."""
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = (env or {}) | {"TERM": "xterm"}
    child, screens = subprocess.Popen([OAIGEN, *arguments], env=env, **streams), []
    try:
        for question, answer in dialogue:
            screens.append(b"")
            while question.encode() not in screens[-1]:
                assert select.select([ours], [], [], 60)[0], screens
                screens[-1] += os.read(ours, 4096)
            # What is typed before the terminal hides a password is thrown away.
            while "Password" in question and termios.tcgetattr(theirs)[3] & termios.ECHO:
                time.sleep(0.01)
            os.write(ours, answer.encode())
        assert child.wait(60) == status
    finally:
        child.kill()
        os.close(ours)
        os.close(theirs)
    return screens
