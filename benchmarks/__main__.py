import os
import platform
import sys
from importlib import import_module

PARTS = (
    *("features", "pictures", "turns", "orders", "idle", "neighbours", "rush"),
    *("league", "tricks"),
)

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in sys.argv[1:] or PARTS:
        import_module(f"benchmarks.{part}").run()
