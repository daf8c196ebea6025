"""Text that commands write to a terminal."""


def printable(line: str) -> str:
    """A name from a file must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
