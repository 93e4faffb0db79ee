"""One request to a chat endpoint, until its answer fits the schema."""

import hashlib
import json
from contextlib import suppress
from typing import Any, NamedTuple

from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.text.printable import one_line

Schema = dict[str, Any]

_SECONDS = 600  # a request may wait behind others at a server with no GPU
_RETRIES = 4  # by the client, after throttling, a time-out or a server's error
#: The temperature and the most tokens of each try. At 0 a bad answer would come again, and some models
#: think at length before they answer.
_TRIES = ((0, 2000), (0.4, 2000), (0.8, 8000))
_LONGEST_MESSAGE = 300  # characters


class Request(NamedTuple):
    #: What many requests share. It comes first, so that a server can keep its work on it.
    instructions: str
    text: str
    schema: Schema

    def key(self, endpoint: Endpoint) -> str:
        return hashlib.sha256(json.dumps([endpoint.address, endpoint.model, *self]).encode()).hexdigest()

    @property
    def tokens(self) -> int:
        """Roughly: four bytes each."""
        return len(f"{self.instructions}{self.text}".encode(errors="replace")) // 4

    def read(self, content: object) -> dict[str, Any] | None:
        """None unless it fits the schema. A server may take a schema, and not hold the model to it."""
        from jsonschema import Draft202012Validator

        with suppress(ValueError, RecursionError):
            answer = json.loads(str(content).strip().removeprefix("```json").strip("`"))
            return answer if Draft202012Validator(self.schema).is_valid(answer) else None
        return None


class Failure(NamedTuple):
    cause: str
    #: Whether any other request would have failed too, as with a wrong key or a server that is down.
    is_general: bool = False


def record(**properties: Schema) -> Schema:
    """An object as OpenAI's strict mode wants it."""
    fixed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **fixed}


def one_of(values: list[str] | range) -> Schema:
    return {"type": "integer" if isinstance(values, range) else "string", "enum": list(values)}


class Chat:
    """Threads may share it."""

    def __init__(self, endpoint: Endpoint) -> None:
        import openai

        self._endpoint, self._takes_temperature = endpoint, True
        # A proxy or a redirect would take the texts to a place that the user did not name.
        http = openai.DefaultHttpxClient(
            trust_env=not endpoint.is_loopback, follow_redirects=False, auth=endpoint.login
        )
        self._client = openai.OpenAI(
            base_url=endpoint.address,
            api_key=endpoint.key,
            default_query=endpoint.query,
            timeout=openai.Timeout(_SECONDS, connect=10),
            max_retries=_RETRIES,
            http_client=http,
        )

    def close(self) -> None:
        self._client.close()

    def answer(self, request: Request) -> dict[str, Any] | Failure:
        import openai

        for temperature, tokens in _TRIES:
            try:
                found = self._read(self._send(request, temperature, tokens), request)
            except openai.APIConnectionError as error:
                return self._failure(f"{error} {error.__cause__ or ''}", is_general=True)
            except openai.APIStatusError as error:
                if error.param != "temperature":
                    return self._refusal(error.status_code, error.body)
                self._takes_temperature = False  # OpenAI's reasoning models allow only their own
                found = self._refusal(error.status_code, error.body)
            if not isinstance(found, Failure):
                break
        return found

    def _send(self, request: Request, temperature: float, tokens: int) -> str:
        import openai

        instructions, text = (each.encode(errors="replace").decode() for each in request[:2])
        return self._client.chat.completions.with_raw_response.create(
            model=self._endpoint.model,
            messages=[{"role": "system", "content": instructions}, {"role": "user", "content": text}],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": request.schema},
            },
            temperature=temperature if self._takes_temperature else openai.omit,
            max_completion_tokens=tokens,
        ).http_response.text

    def _read(self, body: str, request: Request) -> dict[str, Any] | Failure:
        """The model's own words are not repeated in a cause, since they may be a comment's."""
        try:
            choice = json.loads(body)["choices"][0]
            ending, message = choice.get("finish_reason"), dict(choice["message"])
        except (ValueError, LookupError, TypeError, AttributeError):
            return self._failure(f"the reply is no chat completion: {body}", is_general=True)
        if message.get("refusal") or ending == "content_filter":
            return Failure("the model refused")
        if ending == "length":
            return Failure("the answer was cut off")
        return request.read(message.get("content")) or Failure("the answer did not fit the JSON schema")

    def _refusal(self, status: int, body: object) -> Failure:
        said = body.get("message", body) if isinstance(body, dict) else body
        said = "a redirect, which is not followed" if 300 <= status < 400 else said
        advice = " (the address usually ends in /v1)" * (
            status == 404 and "/v1" not in self._endpoint.address
        )
        return self._failure(f"HTTP {status}{advice}: {said}", is_general=status not in (400, 413, 422))

    def _failure(self, cause: str, *, is_general: bool) -> Failure:
        shown = one_line(self._endpoint.without_secrets(cause))
        return Failure(shown[:_LONGEST_MESSAGE].rstrip(". "), is_general)
