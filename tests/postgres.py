"""A real PostgreSQL server on loopback, in a folder that is thrown away."""

import os
import secrets
import shutil
import socket
import subprocess
from glob import glob
from pathlib import Path

PASSWORD = "secret-password"


class Cluster:
    def __init__(self, folder):
        places = [os.environ["PATH"], *sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True)]  # noqa: PTH207
        initdb = shutil.which("initdb", path=os.pathsep.join(places))
        assert initdb, "Install PostgreSQL, as with `apt install postgresql`."
        self._programs, self._folder = Path(initdb).resolve().parent, Path(folder)
        self._user = "nobody" if os.geteuid() == 0 else None  # The server refuses to be root.
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = str(free.getsockname()[1])

    def __enter__(self):
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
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
        options = f"-h 127.0.0.1 -p {self._port} -k ''"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def new_url(self):
        name = f"elevens_{secrets.token_hex(6)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", self._port, "-U", "elevens", name)
        return f"postgresql://elevens:{PASSWORD}@127.0.0.1:{self._port}/{name}"

    def _run(self, program, *arguments):
        subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            user=self._user,
            env=os.environ | {"PGPASSWORD": PASSWORD},
            stdout=subprocess.DEVNULL,
            check=True,
        )
