"""The command line. Each command's module parses, calls and shows."""
