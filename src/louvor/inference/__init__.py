"""Classifying songs with a trained model, and explaining the answer."""
