"""The book, the manual and every step as a web site that needs no network."""
