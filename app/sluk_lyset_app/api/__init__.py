"""The HTTP API: how requests are read and answered. `routes` has a module for each resource."""
