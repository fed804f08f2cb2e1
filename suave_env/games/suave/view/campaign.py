"""What is saved of the levels."""

from suave_env.app.campaign import Campaign, Progress, ReadConfig, Result
from suave_env.app.stores import Notify, Store
from suave_env.engine.storage import data_folder


class BestTimes(Campaign):
    """There is one game, and all that lasts of it is the best win of each level."""

    def __init__(self, read_config: ReadConfig, notify: Notify, designing: bool) -> None:
        super().__init__(read_config, notify, designing)
        path = data_folder() / self.config.game / "progress.json"
        self._store = None if designing else Store(path, Progress, notify)
        self.best = dict(self._store.value.best) if self._store else {}

    def record(self, run: Result) -> bool:
        if self._store:  # another window may have won since
            self.best = dict(self._store.reread().best)
        new_best = super().record(run)
        if self._store and self.best != self._store.value.best:
            self._store.change(best=self.best)
        return new_best
