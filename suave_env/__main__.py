"""`python -m suave_env` is the `suave` command."""

from suave_env.cli.main import main

if __name__ == "__main__":
    main()
