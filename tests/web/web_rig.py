"""A real gateway in front of real services, and an identity provider on loopback."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from renown_app.parts import AllSettings, running
from rig import Rig

GEO = "/renown.geo.v1.GeoService/"
REPUTATION = "/renown.reputation.v1.ReputationService/"
KEYS = "admin:admin-key,write:write-key,read:read-key"
HERE = {"lat": 48.86, "lon": 2.35}
VOTE = {"user": "ana", "url": "https://example.org/a", "bid": 10, **HERE}


class Web(httpx.Client):
    def call(self, path, body=None, bearer=None, **headers):
        if bearer:
            headers["authorization"] = f"Bearer {bearer}"
        return self.post(path, json=body or {}, headers=headers)


def refusal(response):
    return response.status_code, response.json().get("reason")


@contextmanager
def services(folder, **settings):
    with Rig(folder) as rig:
        rig.configure(**settings)
        rig.start("reputation")
        rig.start("geo")
        yield rig


@contextmanager
def gateway(rig, verify=True, **settings):
    """`settings` are the gateway's alone."""
    own = rig.settings.model_dump() | {"web_address": "127.0.0.1:0"} | settings
    with (
        running("web", AllSettings(**own)) as url,
        Web(base_url=url, verify=verify, trust_env=False, timeout=60) as web,
    ):
        yield web


class Provider(ThreadingHTTPServer):
    """Serves a key set, and signs tokens."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _KeySet)
        self.key = rsa.generate_private_key(65537, 2048)
        public = jwt.algorithms.RSAAlgorithm.to_jwk(self.key.public_key(), as_dict=True)
        self.body = json.dumps({"keys": [public | {"kid": "one"}]})
        self.fetches = 0
        self.settings = {
            "oidc_issuer": "https://id.example.org",
            "oidc_audience": "renown",
            "oidc_jwks_url": f"http://127.0.0.1:{self.server_port}/keys",
        }
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def token(self, sub="ana", key=None, algorithm="RS256", kid="one", **changes):
        claims = {"iss": "https://id.example.org", "aud": "renown", "exp": time.time() + 600}
        claims = {k: v for k, v in (claims | {"sub": sub} | changes).items() if v is not None}
        key = None if algorithm == "none" else key or self.key
        return jwt.encode(claims, key, algorithm, {"kid": kid} if kid else None)

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _KeySet(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.body.encode())

    def log_message(self, *arguments):
        pass
