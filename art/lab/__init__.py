"""The art of levels/lab: a laboratory after dark."""
