"""Takes a free seat in a Quadrille room, and plays at random until the game ends.

python3 take_a_seat.py http://127.0.0.1:7411/room/ID
"""

import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

room = sys.argv[1].replace("/room/", "/api/rooms/")


def ask(path: str, token: str = "", message: object = None) -> Any:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    body = None if message is None else json.dumps(message).encode()
    with urlopen(Request(room + path, body, headers), timeout=60) as answer:
        return json.load(answer)


try:
    token = ask("/seats", message={"nickname": "A script"})["token"]
except HTTPError as refusal:
    sys.exit(json.load(refusal)["error"])

view = ask("", token)
while view["outcome"] is None:
    try:
        if view["frame"]["to_move"] == view["seat"]:
            move = random.choice(view["frame"]["legal"])
            view = ask("/actions", token, {"action": "play", "version": view["version"], "moves": move})
        else:
            view = ask(f"?after={view['number']}", token)
    except OSError:
        # The move was stale, or the server is away. Either way, wait for what has happened since.
        time.sleep(1)
        view["frame"]["to_move"] = -1
        view["number"] = 0
print(json.dumps(view["outcome"]))
