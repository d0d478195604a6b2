"""Are Christian songs moving away from worship? The share by year and decade, its slopes and a forecast."""

from louvor.studies.trend.analysis import VEIGA_LENGTHS, study
from louvor.studies.trend.result import Trend

__all__ = ["VEIGA_LENGTHS", "Trend", "study"]
