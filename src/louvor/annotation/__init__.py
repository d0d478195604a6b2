"""Labels from people: collecting them, measuring their agreement, and finding the doubtful ones."""
