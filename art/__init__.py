"""The generators of the sample art: see README.md."""
