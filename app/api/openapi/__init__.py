"""The contract: the OpenAPI document, and the reference that /docs makes of it."""
