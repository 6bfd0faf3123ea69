"""What clients send, and how it becomes the values of the solver and the game."""
