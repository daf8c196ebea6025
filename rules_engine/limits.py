"""The sizes past which input is refused at once."""

MB = 1024 * 1024

DATA_PACKED_BYTES = 100 * MB
DATA_UNPACKED_BYTES = 500 * MB
DATA_FILE_BYTES = 64 * MB
DATA_FILES = 2_000
NESTING = 100

ROSTER_BYTES = 20 * MB
ROSTER_SELECTIONS = 20_000

TEXT_BYTES = 5 * MB
"""A pasted list, a codex or a CSV file."""

ATTACK_DICE = 5_000
ATTACK_MODELS = 500
