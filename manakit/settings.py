"""The settings, together with the shorthand for asking a question."""

from typing import Any

from manakit_core.plugins.settings import Choice, CoreSettings

# These options of the objective are common enough to have a flag, and a keyword on `Toolkit`'s methods.
GOAL_OPTIONS = ("cost", "card", "turn", "steps", "drawn")


class Settings(CoreSettings):
    """What `manakit.toml` holds. docs/settings.md lists the keys."""

    def asking(self, **options: Any) -> "Settings":
        """These settings with options for the objective. A cost replaces a card, and a card a cost."""
        options = {key: value for key, value in options.items() if value is not None}
        replaced = {"cost", "card"} if options.keys() & {"cost", "card"} else set()
        # Only a card can be drawn. And to say that none need be is to ask nothing, of any objective.
        if "cost" in options or options.get("drawn") is False:
            replaced.add("drawn")
        if options.get("drawn") is False:
            del options["drawn"]
        kept = {key: value for key, value in self.objective.model_dump().items() if key not in replaced}
        return self.model_copy(update={"objective": Choice(**kept | options)})
