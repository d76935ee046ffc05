"""The pictures and sounds of Foundry."""
