"""The entry point of `renown`."""

import os


def main() -> None:
    # gRPC reads this as it loads. Its own log would repeat our errors in words of its own.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    # The arrays are small, and BLAS threads that spin would take the cores from other calls.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from renown_app.cli.main import run

    run()


if __name__ == "__main__":
    main()
