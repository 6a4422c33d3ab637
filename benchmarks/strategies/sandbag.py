"""A trick: settle widely, look poor so that nobody gangs up, and raise the Skydocks late."""

import fortress
from galaxy import Json

_TURNS_TO_DEVELOP = 8


def orders(view: Json) -> list[str]:
    outputs = {name: sum(it["output"].values()) for name, it in view["nations"].items()}
    leads = outputs.pop(view["seat"]) >= max(outputs.values())
    is_early = view["turn"] <= view["options"]["victory"]["last_turn"] - _TURNS_TO_DEVELOP
    lines = fortress.orders(view)
    return [line for line in lines if not (leads and is_early and line.startswith("upgrade"))]
