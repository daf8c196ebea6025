"""The editor's forms. Each holds text as it was typed, and writes one part of a codex."""
