"""Tell whether a Brazilian Christian song is worship, and show why."""

__version__ = "0.1.0"
