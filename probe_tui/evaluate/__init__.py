"""Metrics, comparisons, data audits and splits."""
