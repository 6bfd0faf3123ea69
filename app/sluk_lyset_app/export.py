"""Write the OpenAPI document to a file: `make openapi`."""

import json
import sys
from pathlib import Path

from . import Settings, create_app


def document() -> str:
    app = create_app(Settings.model_construct())  # the defaults, whatever the environment says
    return json.dumps(app.openapi(), indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(document(), encoding="utf-8")
