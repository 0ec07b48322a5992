"""`room.you`."""

from collections.abc import Collection

from crescent_server.race.record import Sender
from crescent_server.race.views import LARGE_ROOM, player_fields
from crescent_server.race.you import rights, sentences
from crescent_server.race.you.part import Part, Scene
from crescent_shared.protocol import replies


def near_fields(scene: Scene, player: str) -> dict[str, object] | None:
    """Those of a `Near`. A small room lists everybody, so it has none."""
    race = scene.room.unsettled_race
    if race is None or len(race.runs) <= LARGE_ROOM or player not in race.runs or scene.contest is None:
        return None
    place, *others = scene.contest.neighbours(player)
    ahead, behind = (other and player_fields(scene.room, other) for other in others)
    return {"place": place, "ahead": ahead, "behind": behind}


def you_view(
    scene: Scene, sender: Sender, language: str, *, blocked: Collection[str] = (), races_elsewhere: bool = False
) -> replies.You:
    part = Part(scene, sender, blocked=blocked, races_elsewhere=races_elsewhere)
    headline, *notes = (text.render(language) for text in sentences.told(part))
    terms = (
        sentences.terms(part)
        if part.stage in ("lobby", "countdown") and not (part.is_dismissed or part.sits_out)
        else ()
    )
    near = near_fields(scene, sender.player)
    return replies.You(
        stage=part.stage,
        may=part.may,
        offers=list(part.offers()),
        outcome=part.outcome,
        headline=headline,
        notes=notes,
        terms=[text.render(language) for text in terms],
        removable=rights.removable(scene.room, sender) if "kick" in part.may else [],
        next_bot=part.climb.level if part.climb else None,
        near=replies.Near.model_validate(near) if near else None,
    )
