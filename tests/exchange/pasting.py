"""What happens to a list on its way through a chat, a mail or an editor."""

import re
import textwrap


def _wrapped(text):
    lines = (textwrap.wrap(line, 72, break_on_hyphens=False) or [""] for line in text.splitlines())
    return "\n".join(part for line in lines for part in line)


MISHAPS = {
    "crlf and a bom": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "hyphens for bullets": lambda text: re.sub("[•◦▪]", "-", text),
    "stars and circles": lambda text: text.replace("•", "*").replace("◦", "○"),
    "no bullets": lambda text: re.sub("[•◦▪]", " ", text),
    "curly quotes": lambda text: text.replace("'", "’"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "terminal colours": lambda text: re.sub(r"(?m)^.+$", "\x1b[1m\\g<0>\x1b[0m", text),
    "capitals": str.upper,
    "small letters": str.lower,
    "quoted twice": lambda text: textwrap.indent(text, "> > ", lambda _: True),
    "code fence": lambda text: f"```text\n{text}\n```",
    "indented": lambda text: textwrap.indent(text, "    "),
    "no indentation": lambda text: re.sub(r"(?m)^ +", "", text),
    "flat hyphens": lambda text: re.sub(r"(?m)^ *[•◦] ", "- ", text),
    "no blank lines": lambda text: re.sub(r"\n+", "\n", text),
    "double spacing": lambda text: text.replace("\n", " \n\n"),
    "times signs": lambda text: re.sub(r"(\d)x ", r"\1× ", text),
    "wrapped": _wrapped,
    "greeting and sign-off": lambda text: (
        f"Hi all,\nHere's my list for Saturday (1,000 points), be kind:\n\n{text}\n\n"
        "Cheers,\n- Sam\n\nSent from my phone"
    ),
}
