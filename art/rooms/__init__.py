"""The art, sound and level folders of games/rooms: one room in six ages."""
