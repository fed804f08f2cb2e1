"""Oblivion's table of high scores, when there are more games than rows."""

import json
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "samples/format-1/oblivion-score.json"


def test_the_table_says_how_many_games_it_leaves_out(start, suave_home):
    scores = suave_home / "oblivion/scores"
    scores.mkdir(parents=True)
    for seed in range(12):
        score = json.loads(SAMPLE.read_bytes()) | {"seed": seed}
        (scores / f"{seed}.json").write_text(json.dumps(score), encoding="utf-8")
    game = start()
    game.app.switch_to("oblivion")
    game.choose("Log In")
    game.type("Ada")
    game.tap("return")
    game.choose("High Scores")
    assert "the best 10 of 12 games" in game.words
