"""The screens that only Tenebris has."""
