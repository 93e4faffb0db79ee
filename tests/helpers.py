import pandas as pd


def _comment(name, body, parent="t3_p", **more):
    return {
        "id": name,
        "link_id": "t3_p",
        "parent_id": parent,
        "body": body,
        "author": f"user_{name}",
        **more,
    }


POST = {"id": "p", "title": "CMV: Buses should be free", "selftext": "Fares keep people at home."}
COMMENTS = [
    _comment("a", "Free buses cost money, and taxpayers pay higher taxes for the budget.", score=1),
    _comment("b", "&gt; taxpayers pay\n\nIt is morally wrong to leave people stranded.", "t1_a", score=9),
    _comment("c", "Our town tried it. Ridership doubled.", score=4),
    _comment("d", "[deleted]", "t1_a"),
    _comment("e", "Confirmed: 1 delta awarded.", "t1_b", author="DeltaBot"),
]


def results(texts, *, query="buses", frame="economic", **columns):
    """One topic's rows, with the docnos a, b, c..."""
    docnos = [chr(ord("a") + number) for number in range(len(texts))]
    return pd.DataFrame(
        {"qid": f"p||{frame}", "query": query, "frame": frame, "docno": docnos, "text": texts, **columns}
    )


def scores(frame):
    return dict(zip(frame["docno"], frame["score"], strict=True))
