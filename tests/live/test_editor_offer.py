"""oaigen with no arguments on a terminal, as a double click starts it."""

from terminal import converse


def test_the_help_comes_first_and_no_ends_it():
    [screen] = converse([], [("Open the editor in your browser?", "n")])
    assert b"Usage: oaigen" in screen
