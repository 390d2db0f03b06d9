"""The board message, which every feature that shows cards shares."""
