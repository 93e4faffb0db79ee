"""Summaries and maps as people and programs read them: one module a format."""

from transformers_pt.report.summaries import Report

__all__ = ["Report"]
