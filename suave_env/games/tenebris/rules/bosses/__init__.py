"""The three bosses. Each makes a move whenever the fight's timer runs out, and sets it again."""
