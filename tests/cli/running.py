import json
import os
import subprocess
import sys


class Fondly:
    """The command line, run as a user runs it."""

    def __init__(self, library, program=(sys.executable, "-m", "fondly"), **env):
        self.library, self.program = library, program
        self.env = os.environ | {"FONDLY_LIBRARY": str(library)} | env

    def start(self, *arguments, **options):
        command = [*self.program, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, env=self.env, cwd=self.library.parent, **pipes, **options)

    def run(self, *arguments, status=0):
        process = self.start(*arguments)
        out, err = process.communicate()
        assert process.returncode == status, err
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(arguments, status, out, err)

    def json(self, *arguments):
        return [json.loads(line) for line in self.run(*arguments, "--json").stdout.splitlines()]
