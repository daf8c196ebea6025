"""What a server needs beside its pages: processes, logs, health, outages and static files."""
