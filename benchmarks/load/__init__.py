"""A tournament morning on a server of its own: `python -m benchmarks.load`. See docs/load.md."""
