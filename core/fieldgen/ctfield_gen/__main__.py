"""The process of ctfield-gen: however it ends, it says why in one line."""

import os
import signal
import sys


def main() -> None:
    try:
        try:
            from .cli import run  # here, since loading takes long enough to be interrupted

            run(sys.argv[1:])
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        print("ctfield-gen: interrupted", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    except OSError as error:  # run() has dealt with those of the field's files
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more at exit
        sys.exit(f"ctfield-gen: cannot write to standard output: {error.strerror}")


if __name__ == "__main__":
    main()
