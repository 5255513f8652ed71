"""Find Chromium, or install it, or say how."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HEADLESS = "chromium-headless-shell"  # a third less work, since it draws no windows
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # Under any name but localhost, plain http is an insecure context, as on a home network.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
# Together a quarter less work. With no memory for tiles, pages are laid out but get no pixels.
UNSEEN = [
    "--force-gpu-mem-available-mb=0",
    "--disable-audio-output",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]
ADVICE = """The browser tests need Chromium, and it could be neither found nor downloaded.
Install it (Debian: apt install chromium; macOS: brew install --cask google-chrome),
or name yours: CHROMIUM=/path/to/chrome ./scripts/test"""


def launch(playwright, headless_shell=True, seen=True):
    """The shell can show no notifications. Only a browser that is `seen` can take screenshots."""
    own = playwright.chromium.executable_path
    candidates = (os.environ.get("CHROMIUM"), headless_shell and HEADLESS, *NAMES, ON_A_MAC, own)
    path = next(filter(None, map(shutil.which, filter(None, candidates))), None)
    if path is None:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        if not Path(path := own).exists():
            raise RuntimeError(ADVICE)
    return playwright.chromium.launch(executable_path=path, args=FLAGS if seen else FLAGS + UNSEEN)
