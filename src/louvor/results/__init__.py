"""Results as rows, and the rows as a table, a summary or a file."""
