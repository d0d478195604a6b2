"""The song record, labels and themes, cleaning, and the readers."""
