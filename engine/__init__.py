"""The game. Standard library only; knows seats, never people or storage."""
