"""A stand-in for a browser maker's push service, and for the browsers behind it."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid.utils import b64urlencode

from tests.support.waiting import PATIENCE, until

# The tests' Chromium has no push service and no screen to ask on. This is a browser that has,
# whose user says yes.
_AS_IF_IT_COULD = """
const allowed = () => localStorage.allowed === "yes";
const subscription = {
  toJSON: () => (%s),
  unsubscribe: async () => localStorage.removeItem("subscribedWith"),
};
Object.defineProperty(Notification, "permission", { get: () => allowed() ? "granted" : "default" });
Notification.requestPermission = async () => {
  if (navigator.userActivation.isActive) localStorage.allowed = "yes";
  return Notification.permission;
};
PushManager.prototype.getSubscription = async () => localStorage.subscribedWith && subscription;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscribedWith = applicationServerKey;
  return subscription;
};
"""


class Phone:
    """Set `reply` to a status and headers, or `hangs` to keep the site waiting."""

    def __init__(self, endpoint, secret=None):
        self.secret = secret or os.urandom(16)
        self._key = ec.derive_private_key(int.from_bytes(self.secret), ec.SECP256R1())
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": b64urlencode(point), "auth": b64urlencode(self.secret)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.reply, self.hangs = (201, {}), False
        self.pushes, self.headers, self._read = [], None, 0

    def receive(self, headers, body):
        self.headers = headers
        text = http_ece.decrypt(body, private_key=self._key, auth_secret=self.secret)
        self.pushes.append(json.loads(text))

    def next(self):
        until(lambda: len(self.pushes) > self._read, "a push")
        self._read += 1
        return self.pushes[self._read - 1]

    def news(self):
        """The titles of the pushes since the last look."""
        titles, self._read = [push["title"] for push in self.pushes[self._read :]], len(self.pushes)
        return titles

    def stand_in_for(self, context):
        context.add_init_script(_AS_IF_IT_COULD % json.dumps(self.subscription))


class PushService(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Delivery)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.phones, self.closing = [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def new_phone(self, secret=None):
        self.phones.append(Phone(f"{self.origin}/{len(self.phones)}", secret))
        return self.phones[-1]


class _Delivery(BaseHTTPRequestHandler):
    def do_POST(self):
        phone = self.server.phones[int(self.path[1:])]
        (status, headers), hangs = phone.reply, phone.hangs
        phone.receive(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        if hangs:
            self.server.closing.wait(PATIENCE)
            return
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
