"""Run a command, then print its seconds, peak resident megabytes and processor seconds as a last line."""

import resource
import subprocess
import sys
import time

start = time.perf_counter()
status = subprocess.call(sys.argv[1:])
seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(f"\n[{seconds}, {megabytes}, {used.ru_utime + used.ru_stime}]")
sys.exit(status)
