"""Victims and helper models: download, device and batching."""
