import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000)  # at the usual 700, collecting is a seventh of the tests' time
os.environ["MASTERMIND_DATA_DIR"] = tempfile.mkdtemp(prefix="mastermind-tests-")
atexit.register(shutil.rmtree, os.environ["MASTERMIND_DATA_DIR"], ignore_errors=True)

from mastermind_site.settings import *  # noqa: E402, F403
from mastermind_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in production: the writer reaches it from a thread of its own.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
RATE_LIMITS = False
SERVESTATIC_USE_FINDERS = True
