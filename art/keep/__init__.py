"""The art of levels/keep: a castle at dusk."""
