"""The game, its levels and the daily. Nothing here knows of HTTP, SQL or the queue."""
