import pytest
from loopback import ChatModel, serve


@pytest.fixture
def model(monkeypatch):
    """A server of its own, with no answer in the cache."""
    from transformers_pt.system import cache_folder

    cache_folder.clear("answers")
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    served = ChatModel()
    with serve(served) as address:
        served.url = f"{address}/v1"
        served.given = {"llm": served.url, "llm_model": "small"}
        served.flags = ["--llm", served.url, "--llm-model", "small"]
        yield served
