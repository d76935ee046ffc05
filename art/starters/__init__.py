"""The art and sounds of the two games that `diorama new` writes."""
