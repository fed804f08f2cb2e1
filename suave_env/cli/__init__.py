"""The `suave` command."""
