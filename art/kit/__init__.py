"""What the art of every level and game is made with: see art/README.md."""
