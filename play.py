"""Start the game. This is `suave play`, and takes the same options."""

import sys

if __name__ == "__main__":
    try:
        from suave_env.cli.main import main
    except ModuleNotFoundError as missing:
        sys.exit(f"{missing.name} is not installed. In this folder, run: pip install .")
    main(["play", *sys.argv[1:]])
