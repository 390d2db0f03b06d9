"""A real PostgreSQL server on loopback, in a folder that is thrown away."""

import asyncio
import os
import secrets
import shutil
import signal
import socket
import subprocess
from contextlib import asynccontextmanager, contextmanager, suppress
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

PASSWORD = "secret-password"
PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
_USER = "nobody" if os.geteuid() == 0 else None  # The servers refuse to be root.


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def _at_port(url, port):
    return url.replace(f":{urlsplit(url).port}/", f":{port}/")


class Cluster:
    def __init__(self, folder, *, fsync=True):
        """With `fsync`, a stop that follows hundreds of new databases can outlast pg_ctl's wait."""
        self._fsync = "on" if fsync else "off"
        places = [os.environ["PATH"], *sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True)]  # noqa: PTH207
        initdb = shutil.which("initdb", path=os.pathsep.join(places))
        assert initdb, "Install PostgreSQL, as with `apt install postgresql`."
        self._programs, self._folder = Path(initdb).resolve().parent, Path(folder)
        self._port = str(free_port())

    def __enter__(self):
        (self._folder / "password").write_text(PASSWORD)
        if _USER:
            shutil.chown(self._folder, _USER)
        self._run(
            "initdb",
            "data",
            "-U",
            "elevens",
            "-A",
            "md5",
            "--pwfile",
            "password",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    @contextmanager
    def paused(self):
        """Its sockets stay open, and nothing answers. Needs Linux."""
        first = int((self._folder / "data" / "postmaster.pid").read_text().split()[0])
        os.kill(first, signal.SIGSTOP)
        others = Path(f"/proc/{first}/task/{first}/children").read_text().split()

        def send(how):
            for pid in (first, *map(int, others)):
                with suppress(ProcessLookupError):
                    os.kill(pid, how)

        send(signal.SIGSTOP)
        try:
            yield
        finally:
            send(signal.SIGCONT)

    def new_url(self):
        name = f"elevens_{secrets.token_hex(6)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", self._port, "-U", "elevens", name)
        return f"postgresql://elevens:{PASSWORD}@127.0.0.1:{self._port}/{name}"

    def _run(self, program, *arguments):
        subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            user=_USER,
            env=os.environ | {"PGPASSWORD": PASSWORD},
            stdout=subprocess.DEVNULL,
            check=True,
        )


class Relay:
    """A network between us and the server, which can lose connections and tell neither end."""

    def __init__(self, url):
        self._url, self._ends, self._lost = url, [], set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.url = _at_port(self._url, self._server.sockets[0].getsockname()[1])
        return self

    async def __aexit__(self, *_):
        for each in (self._server, *self._ends):
            each.close()

    def cut(self):
        """New connections still get through."""
        self._lost.update(self._ends)

    async def _join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(
            "127.0.0.1", urlsplit(self._url).port
        )
        self._ends += [writer, far_writer]
        with suppress(asyncio.CancelledError, ConnectionError):
            await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader, writer):
        while data := await reader.read(65536):
            if writer not in self._lost:
                writer.write(data)
        if writer not in self._lost:
            writer.close()


@asynccontextmanager
async def behind_pgbouncer(url, mode, round_robin=False):
    port = free_port()
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text(f'"elevens" "{PASSWORD}"')
        Path(folder, "pooler.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={urlsplit(url).port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_file = users\npool_mode = {mode}\nserver_round_robin = {round_robin:d}\n"
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        pooler = await asyncio.create_subprocess_exec(
            PGBOUNCER, "pooler.ini", cwd=folder, user=_USER, stderr=subprocess.PIPE
        )
        try:
            while b"process up" not in (line := await pooler.stderr.readline()):
                assert line, "PgBouncer did not start."
            yield _at_port(url, port)
        finally:
            pooler.kill()
            await pooler.wait()
