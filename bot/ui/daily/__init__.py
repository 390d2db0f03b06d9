"""The daily challenge: `/daily`, `/daily-admin` and the post."""
