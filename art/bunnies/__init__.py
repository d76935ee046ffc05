"""The pictures, sounds and music of the game Bunnies."""
