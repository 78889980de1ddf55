"""The process of ctfield-gen: however it ends, it says why in one line."""

import io
import os
import signal
import sys
from contextlib import redirect_stdout


def main() -> None:
    output = io.StringIO()  # written in one place, since argparse would hide a failure to write
    try:
        try:
            from .cli import run  # here, since loading takes long enough to be interrupted

            with redirect_stdout(output):
                run(sys.argv[1:])
        finally:
            if text := output.getvalue():
                print(text, end="", flush=True)
    except KeyboardInterrupt:
        print("ctfield-gen: interrupted", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    except OSError as error:  # run() has dealt with those of the field's files
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more at exit
        sys.exit(f"ctfield-gen: cannot write to standard output: {error.strerror}")


if __name__ == "__main__":
    main()
