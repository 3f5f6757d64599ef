"""The entry point of `renown`."""

import gc
import io
import os
import sys


def main() -> None:
    # gRPC reads this as it loads. Its own log would repeat our errors in words of its own.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    # The arrays are small, and BLAS threads that spin would take the cores from other calls.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Its encoding may lack a user's letters.
    try:
        gc.disable()  # Modules are no garbage, and looking through them is a fifth of a start.
        from renown_app.cli.main import run

        gc.freeze()
        gc.enable()
        run()
    except KeyboardInterrupt:  # Typer sees to it only once it has loaded.
        sys.exit(130)


if __name__ == "__main__":
    main()
