"""What else in a file depends on an element staying as it is."""

from functools import cached_property
from typing import Any
from urllib.parse import unquote

from geom.formats.svg.report import Report
from geom.formats.svg.style.styles import Styles
from geom.formats.svg.xml.document import Document, Element

UNREAD_CONTAINERS = {"mask", "pattern", "marker", "hatch", "glyph", "foreignObject"}
POSITIONAL = {":", "+", "~", "[] block"}  # in selectors: by position, siblings or attributes


class Dependents:
    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def targets(self) -> dict[Element, Element]:
        """What each `use`, `textPath` and the like draws on."""
        found = {}
        for element in self._document.elements:
            if element.name not in ("", "a") and element.href.startswith("#"):
                target = self._document.by_id.get(unquote(element.href[1:]))
                if target is not None:
                    found[element] = target
        return found

    @cached_property
    def referenced(self) -> set[Element]:
        return set(self.targets.values())

    @cached_property
    def unread_users(self) -> dict[Element, Element]:
        """For each element that is also drawn where geom does not look, what draws it there."""
        found: dict[Element, Element] = {}
        work = [
            user
            for user in self.targets
            if user.name != "use" or any(e.name in UNREAD_CONTAINERS for e in user.lineage())
        ]
        for user in work:
            reached = [self.targets[user]]
            for element in reached:
                if element not in found:
                    found[element] = user
                    reached += element.children
                    work += [element] if element in self.targets else []
        return found

    @cached_property
    def styles(self) -> Styles:
        return Styles(self._document, Report(self._document))

    @cached_property
    def _selector_words(self) -> set[str]:
        """The names, ids and signs in all selectors."""
        if not self._document.sheets:
            return set()
        from geom.formats.svg.style.css import rules_of

        rules = [r for sheet in self._document.sheets for r in rules_of(sheet)]
        tokens: list[Any] = [t for r in rules if r.type == "qualified-rule" for t in r.prelude]
        words = {str(getattr(token, "value", token.type)) for token in tokens}
        roots = sum(getattr(token, "value", "") == "root" for token in tokens)
        return words - {":"} if sum(token == ":" for token in tokens) == roots else words

    def selectors_mention(self, *words: str) -> bool:
        return not self._selector_words.isdisjoint(words)

    @property
    def has_positional_selectors(self) -> bool:
        return self.selectors_mention(*POSITIONAL)

    def is_important(self, element: Element) -> bool:
        """Whether any of its CSS would outrank a `style` attribute."""
        matched = self.styles.matched.get(element, [])
        return "!" in element.get("style", "") or any(each.is_important for each in matched)

    def own_style(self, element: Element, *lost_names: str) -> list[str]:
        """Its inline CSS, after what it has from sheets if they may select it by a lost name."""
        matched = self.styles.matched[element] if self.selectors_mention(*lost_names) else []
        found = [f"{name}:{text}{'!important' * strong}" for name, text, strong in matched]
        return list(filter(None, [*found, element.get("style", "").strip().rstrip(";")]))
