"""What goes over the wire, and what becomes of each way in which a server can fail."""

import base64
import logging
import sys
import threading

import pytest
from loopback import ChatModel, Reply, completion, refusing, serve

from transformers_pt import FramesError
from transformers_pt.models.llm import chat
from transformers_pt.models.llm.asking import ask
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.models.llm.prompts import grading

SOON = {"retry-after-ms": "1"}
FAULTS = {
    "slow down": Reply({"error": {"message": "slow down"}}, 429, SOON),
    "overloaded": Reply({"error": "overloaded"}, 503, SOON),
    "refused": completion("", refusal="I cannot help."),
    "cut off": completion('{"gra', "length"),
    "did not fit": completion({"grade": 7}),
    "JSON schema": completion("It is a 2."),
    "no chat completion": Reply(b"<html>Sign in</html>"),
}


def asked(url, *texts, name="small"):
    return ask(Endpoint(url, name), [grading("topic", "Buses", ("", ""), each) for each in texts], "Grading")


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_retried_and_then_reported_and_never_cached(model, cause):
    once = [FAULTS[cause]]
    model.fault = lambda text: FAULTS[cause] if "c" in text else once.pop() if "b" in text and once else None
    first, second, third = asked(model.url, "a!", "b!!", "c!!!")
    assert (first, second) == ({"grade": 1}, {"grade": 2})
    assert cause in third.cause
    model.fault, model.requests = lambda text: None, []
    assert asked(model.url, "a!", "b!!", "c!!!")[2] == {"grade": 3}
    assert len(model.requests) == 1


def test_a_time_out_is_retried(model, monkeypatch):
    monkeypatch.setattr(chat, "_SECONDS", 0.2)
    again = threading.Event()
    model.fault = lambda text: again.set() if len(model.requests) > 1 else again.wait(20) and None
    assert asked(model.url, "a!") == [{"grade": 1}]
    assert len(model.requests) > 1


def test_requests_run_side_by_side_and_are_announced_and_sent_once(model, caplog):
    together = threading.Barrier(3, timeout=20)
    model.fault = lambda text: [None, None, None][together.wait()]
    with caplog.at_level(logging.INFO, "transformers_pt"):
        assert asked(model.url, "a", "b!", "a", "c!!") == [{"grade": x} for x in (0, 1, 0, 2)]
    assert len(model.requests) == 3
    assert "sending 3 requests" in caplog.text and "input tokens" in caplog.text


def test_most_failing_stops_the_run_early_with_the_servers_message_and_no_secret(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret\n")
    model.fault = lambda text: Reply({"error": {"message": "Bad key sk-very-secret for tok3n-1"}}, 401)
    with pytest.raises(FramesError, match="HTTP 401: Bad key") as error:
        asked(f"{model.url}?token=tok3n-1", *map(str, range(2000)))
    assert "secret" not in str(error.value) and "tok3n" not in str(error.value)
    assert model.queries[0] == {"token": "tok3n-1", "authorization": "Bearer sk-very-secret"}
    assert len(model.requests) < 1000


def test_a_server_that_is_down_or_a_wrong_path_is_one_error(model, monkeypatch):
    monkeypatch.setattr(chat, "_RETRIES", 0)
    with refusing() as address, pytest.raises(FramesError, match="Connection error"):
        asked(address, "a")
    with pytest.raises(FramesError, match="usually ends in /v1"):
        asked(model.url.removesuffix("/v1"), "a")


def test_a_login_in_the_address_is_sent_and_a_whole_path_is_taken(model):
    asked(model.url.replace("//", "//me:p%40ss@") + "/chat/completions", "a")
    assert model.queries[0]["authorization"] == f"Basic {base64.b64encode(b'me:p@ss').decode()}"


def test_a_model_that_takes_no_temperature_and_one_that_fences_its_answer(model):
    refusal = Reply({"error": {"message": "Only the default is supported.", "param": "temperature"}}, 400)
    fenced = completion('```json\n{"grade": 2}\n```')
    model.fault = lambda text: refusal if "temperature" in model.requests[-1] else fenced
    assert asked(model.url, "a") == [{"grade": 2}]


def test_neither_a_proxy_nor_a_redirect_takes_a_text_elsewhere(model, monkeypatch):
    with serve(other := ChatModel()) as elsewhere:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, elsewhere)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert asked(model.url, "a!") == [{"grade": 1}]
        model.fault = lambda text: Reply(b"", 307, {"Location": f"{elsewhere}/v1/chat/completions"})
        with pytest.raises(FramesError, match="redirect"):
            asked(model.url, "b")
    assert not other.requests


def test_which_addresses_are_on_this_machine():
    """Nothing is sent."""
    for host in ("localhost:1", "LOCALHOST", "127.0.0.2", "[::1]:1", "a.invalid@127.0.0.1"):
        assert Endpoint(f"http://{host}/v1", "small").is_local
    for host in ("localhost.invalid", "127.0.0.1.invalid", "localhost@a.invalid", "192.0.2.1"):
        assert not Endpoint(f"http://{host}/v1", "small").is_local
    assert not Endpoint("http://localhost/v1", "large:120b-cloud").is_local


def test_bad_flags_and_a_missing_extra_are_one_error_each(model, cli, monkeypatch):
    assert "Give both" in cli("map", "--sample", "--llm", model.url)[2]
    for url in ("localhost:11434", "http://me:hush@:x/v1", "http://[::1/v1"):
        status, _, told = cli("map", "--sample", "--llm", url, "--llm-model", "small")
        assert status == 2 and "server's address" in told and "hush" not in told
    monkeypatch.setitem(sys.modules, "openai", None)
    assert "`llm` extra" in cli("map", "--sample", *model.flags)[2]


def test_the_cache_command_lists_and_clears_the_answers(model, cli):
    asked(model.url, "a")
    assert "answers" in cli("cache")[1]
    cli("cache", "--clear", "answers")
    asked(model.url, "a")
    assert len(model.requests) == 2
