"""Throwaway PostgreSQL, PgBouncer, Redis and nginx, on free loopback ports."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

from tests.server import free_port, mastermind, suspended

IS_ROOT = os.geteuid() == 0


def find(program):
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(program, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *debian]))


class Service:
    """A program that prints a line once it is ready."""

    user = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="mastermind-service-")), free_port()

    def start(self):
        self.process = subprocess.Popen(
            list(map(str, self.command())),
            user=self.user,
            cwd=self.folder,
            env=os.environ | {"LC_ALL": "C"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        said = []
        for line in self.process.stdout:
            said.append(line)
            if self.greeting in line:
                threading.Thread(target=self.process.communicate, daemon=True).start()
                return self
        raise RuntimeError("".join(said))

    def stop(self, how=None):
        self.process.send_signal(how or self.stop_signal)
        self.process.wait(30)

    @contextmanager
    def frozen(self):
        main = psutil.Process(self.process.pid)
        with suspended([main]), suspended(main.children()):  # first, so that it starts no more
            yield

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Service):
    user = "nobody" if IS_ROOT else None  # it refuses to run as root
    greeting = "ready to accept connections"
    stop_signal = signal.SIGQUIT  # with no checkpoint, since its data is thrown away

    def __init__(self):
        super().__init__()
        if self.user:
            shutil.chown(self.folder, self.user)
        initdb = [
            find("initdb"),
            "-D",
            self.folder,
            *["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"],
        ]
        subprocess.run(initdb, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def command(self):
        return [find("postgres"), "-D", self.folder, "-h", "127.0.0.1", "-p", self.port, "-k", ""]

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self, template="template1"):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def migrated_database(self):
        return self.new_database(self._migrated)

    @cached_property
    def _migrated(self):
        url = self.new_database()
        run = mastermind("migrate", "--skip-checks", "--data-dir", self.folder, DATABASE_URL=url)
        assert run.returncode == 0, run.stderr
        return urlsplit(url).path[1:]

    def crash(self):
        self.stop(signal.SIGQUIT)  # no checkpoint: the next start recovers from the log


class PgBouncer(Service):
    """In transaction mode, with the settings of docs/hosting.md. Each transaction gets the session
    that was used longest ago, so that none can rely on the one before it."""

    user = Postgres.user
    greeting = "process up"

    def __init__(self, postgres, pool_size=20):
        super().__init__()
        self.folder.chmod(0o755)
        self.postgres, self.pool_size = postgres, pool_size

    def command(self):
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self.postgres.port} user=postgres",
            "[pgbouncer]",
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}",
            "unix_socket_dir =\nauth_type = any\nadmin_users = postgres\nserver_round_robin = 1",
            "pool_mode = transaction\nquery_wait_timeout = 3\nserver_login_retry = 1",
            f"default_pool_size = {self.pool_size}",
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines))
        (self.folder / "pgbouncer.ini").chmod(0o644)
        return [find("pgbouncer"), "pgbouncer.ini"]

    def in_front_of(self, database_url):
        return database_url.replace(f":{self.postgres.port}/", f":{self.port}/")


class Redis(Service):
    greeting = "Ready to accept connections"

    def command(self):
        where = ["--bind", "127.0.0.1", "--port", self.port, "--unixsocket", "redis.sock"]
        return [find("redis-server"), *where, "--save", ""]

    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def crash(self):
        self.stop(signal.SIGKILL)


class Nginx(Service):
    """Ends TLS for one name, with the `location` block from docs/hosting.md."""

    greeting = "start worker process"

    def __init__(self, name, location):
        super().__init__()
        self.name, self.location = name, location
        self.folder.chmod(0o755)
        request = [
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-keyout",
            "key.pem",
            "-out",
            "cert.pem",
            "-subj",
        ]
        openssl = ["openssl", *request, f"/CN={name}"]
        subprocess.run(openssl, cwd=self.folder, check=True, capture_output=True)

    def command(self):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(f"""
            daemon off; pid nginx.pid; error_log stderr notice; events {{}}
            http {{
                access_log off; {paths}
                server {{
                    listen 127.0.0.1:{self.port} ssl; server_name {self.name};
                    ssl_certificate cert.pem; ssl_certificate_key key.pem;
                    {self.location}
                }}
            }}""")
        return [find("nginx"), "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"]
