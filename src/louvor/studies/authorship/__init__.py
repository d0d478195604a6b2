"""Frediani's (2022) study of who wrote a text, with a corpus's authors as the classes."""
