"""A resolver and a transport that open no socket."""

import json
from dataclasses import dataclass
from ipaddress import ip_address
from socket import gaierror

PUBLIC = "93.184.216.34"


@dataclass(frozen=True)
class Post:
    address: str
    host: str
    path: str
    headers: dict
    body: bytes

    @property
    def type(self):
        return json.loads(self.body)["type"].removeprefix("spadeboard.")


class FakeInternet:
    """Every name is public and every host answers 200, until a test says otherwise."""

    def __init__(self):
        self.names = {}
        # By host or address: a status, an error to raise, or a function that gives a status.
        self.answers = {}
        self.posts = []

    def resolve(self, host, seconds):
        if addresses := self.names.get(host, [PUBLIC]):
            return [ip_address(address) for address in addresses]
        raise gaierror

    def post(self, address, target, headers, body, seconds):
        self.posts.append(Post(str(address), target.host, target.path, dict(headers), body))
        answer = self.answers.get(str(address)) or self.answers.get(target.host, 200)
        if isinstance(answer, Exception):
            raise answer
        return answer() if callable(answer) else answer

    def heard_by(self, host):
        return [post.type for post in self.posts if post.host == host]
