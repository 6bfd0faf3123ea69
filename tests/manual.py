"""The pages of the manual, and the examples in them."""

import re

from tests.servers import ROOT


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)
