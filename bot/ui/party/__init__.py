"""The party table: `/elevens party`."""
