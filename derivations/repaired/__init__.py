"""The chain that holds, link for link."""
