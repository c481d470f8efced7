"""cssselect2's matching, with its steps counted: it backtracks, and has no limit of its own."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import cssselect2

from geom.formats.svg.xml.document import Element

SIBLINGS_PER_STEP = 10  # comparing tags is cheap


class CountingMatcher:
    def __init__(self, count: Callable[[int], None]) -> None:
        self._count, self._matcher = count, cssselect2.Matcher()

    def add_rule(self, prelude: Any, declarations: list[Any]) -> bool:
        """False if its selectors are not understood."""
        try:
            selectors = cssselect2.compile_selector_list(prelude)
        # It compiles selectors to Python, and runs off the end of an unfinished :nth-child(n+).
        except (cssselect2.SelectorError, SyntaxError, AttributeError, StopIteration):
            return False
        for selector in selectors:
            if selector.pseudo_element is None:
                selector.test = partial(self._test, selector.test, len(declarations))
                self._matcher.add_selector(selector, declarations)
        return True

    def _test(self, test: Callable[[Any], bool], declarations: int, wrapper: Any) -> bool:
        matches = test(wrapper)
        self._count(1 + declarations * bool(matches))
        return matches

    def declarations(self, root: Element) -> dict[Element, list[Any]]:
        """Those for each element, weakest selector first."""
        match = self._matcher.match
        return {
            wrapper.etree_element: [each for *_, rule in match(wrapper) for each in rule]
            for wrapper in _counting_wrapper(self._count).from_xml_root(root).iter_subtree()
        }


def _counting_wrapper(count: Callable[[int], None]) -> Any:
    """Counts the walks to other elements, which multiply when selectors are nested."""

    def walk(wrapper: Any, link: str) -> Iterator[Any]:
        while (wrapper := getattr(wrapper, link)) is not None:
            count(1)
            yield wrapper

    class Siblings(list[Element]):
        def __iter__(self) -> Iterator[Element]:
            for sibling in super().__iter__():
                count(1)
                yield sibling

        def __getitem__(self, part: Any) -> Any:
            count(len(self) // SIBLINGS_PER_STEP)
            return super().__getitem__(part)

    class Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
        ancestors = property(partial(walk, link="parent"))
        previous_siblings = property(partial(walk, link="previous"))

        @cached_property
        def etree_children(self) -> Siblings:
            return Siblings(self.etree_element.children)

    return Wrapper
