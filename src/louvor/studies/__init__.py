"""Research built on the labels and the classifier."""
