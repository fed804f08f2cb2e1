"""The screens that only Oblivion has."""
