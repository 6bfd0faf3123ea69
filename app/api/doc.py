"""Descriptions of fields, for the contract."""

from dataclasses import dataclass
from typing import Any

SCHEMA_REFERENCE = "#/components/schemas/{model}"


@dataclass(frozen=True)
class Doc:
    """Describes a field, as in `Annotated[int, Doc("...")]`, with no need to import pydantic.

    Reading attribute docstrings instead would add seconds to start-up.
    """

    text: str

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return {**handler(schema), "description": self.text}
