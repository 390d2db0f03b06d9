"""The use cases: plain ids in, dataclasses out, and one transaction for each change."""
