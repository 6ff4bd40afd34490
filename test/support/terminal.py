"""Runs a command on a real terminal. The first argument is a JSON list of [prompt, answer]."""

import json
import os
import pty
import sys

script = json.loads(sys.argv[1])
child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[2], sys.argv[2:])

seen = b""
answered = 0
while True:
    try:
        chunk = os.read(terminal, 4096)
    except OSError:
        break
    if not chunk:
        break
    seen += chunk
    if script and script[0][0].encode() in seen[answered:]:
        os.write(terminal, script.pop(0)[1].encode())
        answered = len(seen)

sys.stdout.buffer.write(seen.replace(b"\r\n", b"\n"))
sys.exit(99 if script else os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
