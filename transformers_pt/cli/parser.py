"""An argument parser that ignores no option. argparse's own keeps only the last of a repeated one."""

import argparse
from typing import Any


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _Store)


class _Store(argparse.Action):
    """Lists add up. Any other option takes one value."""

    def __call__(
        self, parser: argparse.ArgumentParser, args: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        given = vars(args).setdefault("_given", {})
        earlier = given.setdefault(self.dest, value)
        if earlier != value and not isinstance(value, list):
            raise argparse.ArgumentError(self, f"takes one value, but was given {earlier} and {value}")
        if earlier != value:
            given[self.dest] = [*earlier, *(each for each in value if each not in earlier)]
        setattr(args, self.dest, given[self.dest])
