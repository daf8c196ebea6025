"""Players, results and standings as CSV: safe to open in a spreadsheet, and read back from one."""
