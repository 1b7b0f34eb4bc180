"""Stands for Lambda's runtime: imports a handler from a folder, gives it one event, and says what it took."""

import json
import os
import sys
import time
from importlib import import_module

if __name__ == "__main__":
    folder, module, event = sys.argv[1:]
    sys.path.insert(0, folder)
    reply = import_module(module).handler(json.loads(event), None)
    print(json.dumps({"seconds": time.process_time(), "reply": reply, "modules": [*sys.modules]}), flush=True)
    # Lambda freezes a function that has answered, so nobody waits for the interpreter to tidy up.
    os._exit(0)
