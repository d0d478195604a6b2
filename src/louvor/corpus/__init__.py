"""Building and opening a lyrics corpus: sources, labels, duplicates and splits."""
