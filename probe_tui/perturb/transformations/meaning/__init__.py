"""The transformations for sentiment, aspects, inference, matching and Winograd schemas."""
