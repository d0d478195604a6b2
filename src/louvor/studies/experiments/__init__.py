"""What every model comparison shares: one notion of a model, one way to try it, and one report."""
