"""Which comment leads each frame."""

from collections.abc import Mapping


def distinct_leads(rankings: Mapping[str, Mapping[str, float]]) -> dict[str, list[str]]:
    """Each frame's comments (given best first, with their relevance), reordered so that leads differ.

    A contested comment goes to the frame that ranks it higher or, failing that, fits it better. As
    many frames as possible get a lead of their own; one with no other comment keeps its first.
    """
    bids = [
        (rank, -relevance, frame, comment)
        for frame, ranking in rankings.items()
        for rank, (comment, relevance) in enumerate(ranking.items())
    ]
    led: dict[str, str] = {}  # by comment, the frame that it leads
    for _, _, frame, comment in sorted(bids):
        if comment not in led and frame not in led.values():
            led[comment] = frame

    # An augmenting path. Importing scipy's solver would take a sixth of a warm run.
    def makes_room(frame: str, tried: set[str]) -> bool:
        for comment in rankings[frame]:
            if comment not in tried:
                tried.add(comment)
                if comment not in led or makes_room(led[comment], tried):
                    led[comment] = frame
                    return True
        return False

    for frame in rankings:
        if frame not in led.values():
            makes_room(frame, set())
    return {frame: sorted(ranking, key=lambda c: led.get(c) != frame) for frame, ranking in rankings.items()}
