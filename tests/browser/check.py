"""Has headless Chromium decode each animated format, from a server on the loopback address."""
import functools
import http.server
import json
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

# A disc that passes the middle at 1 s of 2. Both colours tell BT.709 from BT.601, and have little
# Cb, of which Chromium without a GPU takes 5% too little.
PRESET = """
duration: 2
system: {type: particles, gravity: 0, bodies: [{radius: 0.3, position: [-0.5, 0], velocity: [0.5, 0]}]}
camera: {center: [0, 0], height: 1}
look: {trail: false, bobs: {colors: ["#ff4070"], shaded: false}}
output: {size: 128x64, fps: 30}
"""
BACKGROUNDS = {"opaque": ("#10c090", [16, 192, 144, 255]), "clear": ("transparent", [0, 0, 0, 0])}
LEVELS = {"gif": 0, "apng": 0, "webp": 0, "webm": 3, "mp4": 3}
posted = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_POST(self):
        posted.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


def decode(folder, names):
    shutil.copy(Path(__file__).with_name("films.html"), folder)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    browser = subprocess.Popen(
        ["chromium", "--headless", "--no-sandbox", "--disable-gpu", f"--user-data-dir={folder}/profile",
         "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
         "--force-color-profile=srgb", "--remote-debugging-port=0",
         f"http://127.0.0.1:{server.server_port}/films.html#{','.join(names)}"], stderr=subprocess.DEVNULL)
    try:
        return posted.get(timeout=120)
    finally:
        browser.terminate()
        browser.wait()


def is_right(name, found):
    kind, extension = name.split(".")
    expected = BACKGROUNDS[kind][1] + [255, 64, 112, 255]
    return (isinstance(found, dict) and found["loops"] and abs(found["seconds"] - 2) < 0.002 and
            all(abs(a - b) <= LEVELS[extension] for a, b in zip(sum(found["colours"], []), expected)))


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    names = [f"{kind}.{extension}" for kind in BACKGROUNDS for extension in LEVELS]
    names.remove("clear.mp4")
    for name in names:
        subprocess.run([sys.argv[1], "render", "-", "--quiet", "-o", f"{folder}/{name}", "--set",
                        "look.background=" + BACKGROUNDS[name.split(".")[0]][0]],
                       input=PRESET, text=True, check=True)
    results = decode(folder, names)
for name in names:
    print("ok    " if is_right(name, results[name]) else "FAILED", name, results[name])
sys.exit(not all(is_right(name, results[name]) for name in names))
