"""The one board, which every feature that shows cards shares."""
