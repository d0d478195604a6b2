"""Measuring a model: metrics with intervals, a baseline to beat, and plots."""
