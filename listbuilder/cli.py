"""The `rollcall` command: Django's management commands, with plain messages and quick starts."""

import io
import os
import sys
from contextlib import suppress
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)

from listbuilder.home import create_home
from rules_engine.errors import RollcallError

PROGRAM = "rollcall"
UNREADABLE = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


def main() -> None:
    """Run the command named on the command line, and exit with its status."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "listbuilder.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name need not fit the terminal's encoding.
    try:
        _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except CommandError as error:
        if str(error):
            print(error, file=sys.stderr)
        sys.exit(error.returncode)
    except (RollcallError, ImproperlyConfigured) as error:
        print(error, file=sys.stderr)
        sys.exit(UNREADABLE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader (`| head`) has gone; keep Python from complaining as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(BROKEN_PIPE)


def _dispatch(arguments: list[str]) -> None:
    django.setup()
    own = {name: app for name, app in get_commands().items() if app.startswith("listbuilder")}
    if arguments in ([], ["help"], ["-h"], ["--help"]):
        print(_overview(own))
    elif arguments == ["--version"]:
        print(version("rollcall"))
    elif arguments[0] in own:
        _run(own[arguments[0]], arguments[0], arguments[1:])
    else:
        with suppress(OSError):  # Django's own commands say so if they needed the folder.
            create_home(settings.ROLLCALL_HOME)
        execute_from_command_line([PROGRAM, *arguments])


def _run(app: str, name: str, arguments: list[str]) -> None:
    """Run one of our commands. System checks would import every view, so they are left out."""
    command = load_command_class(app, name)
    command.requires_system_checks = []
    parser = command.create_parser(PROGRAM, name)
    parser.called_from_command_line = True
    options = vars(parser.parse_args(arguments))
    command.execute(*options.pop("args", ()), **options)


def _overview(own: dict[str, str]) -> str:
    lines = [f"usage: {PROGRAM} COMMAND [options]", ""]
    for name, app in sorted(own.items()):
        summary = load_command_class(app, name).help.partition("\n")[0]
        lines.append(f"  {name:<10}{summary}")
    lines += ["", f"`{PROGRAM} COMMAND --help` lists a command's options."]
    lines.append(f"Django's own commands work too: `{PROGRAM} help --commands` lists them.")
    return "\n".join(lines)
