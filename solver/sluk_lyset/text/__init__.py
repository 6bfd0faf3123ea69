"""Boards as people write them. Each comes out as rows of digits.

A text that is a bare `grid` is read as one. Only otherwise does `pasted` take away what stands
round the rows. `flip` reads the game IDs of Flip. A misread board gets a confident answer to the
wrong question, so a text that could mean two boards is refused. Add a form only for a real file.
"""
