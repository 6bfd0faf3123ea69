"""All that keeps a worker alive under load."""
