"""The web pages. They parse, call and show."""
