"""How many comments a thread must have, given the replies that its source counts."""

from collections import defaultdict
from collections.abc import Mapping


def least_size(parents: Mapping[str, str | None], counts: Mapping[str | None, int], *, direct: bool) -> int:
    """`parents` has every comment that is known of. In both mappings, None is the post.

    A count is of `direct` replies, or else may take in the replies to those.
    """
    replies = defaultdict(list)
    for name, parent in parents.items():
        replies[parent].append(name)
    if direct:
        return len(parents) + sum(max(0, count - len(replies[name])) for name, count in counts.items())
    orphans = [name for name, parent in parents.items() if parent is not None and parent not in parents]
    order: list[str | None] = [None, *orphans]
    for each in order:
        order.extend(replies[each])
    below: dict[str | None, int] = {}
    held: dict[str | None, int] = {}
    for each in reversed(order):
        below[each] = max(counts.get(each, 0), sum(1 + below[reply] for reply in replies[each]))
        held[each] = sum(1 + held[reply] for reply in replies[each])
    # An orphan may be one of the replies that another comment counts, so the two figures are not added.
    return max(below[None], len(parents) + sum(below[name] - held[name] for name in orphans))
