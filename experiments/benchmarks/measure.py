"""Run a command, then print its wall seconds and peak resident megabytes as a last line."""

import resource
import subprocess
import sys
import time

start = time.perf_counter()
status = subprocess.call(sys.argv[1:])
seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"\n[{seconds}, {peak / 1e6 if sys.platform == 'darwin' else peak * 1024 / 1e6}]")
sys.exit(status)
