"""The free game: `/elevens` and `/suitelevens`."""
