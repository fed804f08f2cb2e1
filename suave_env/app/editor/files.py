"""A draft's file: opening it, saving only what was edited, and keeping unsaved work."""

import json
import os
import secrets
import shutil
from codecs import BOM_UTF8
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import model_validator
from tomlkit.exceptions import TOMLKitError

from suave_env.app.editor.draft import UNTITLED, Draft, Version
from suave_env.app.editor.shape import is_well_formed
from suave_env.app.stores import Notify, StoredFile
from suave_env.engine.config.layers import Tree, flat, plain, to_tree
from suave_env.engine.config.maps import parse_map, read_map_files
from suave_env.engine.config.sections import ConfigKeyError, Section
from suave_env.engine.config.values import MAX_LEVEL, whole
from suave_env.engine.config_io import as_toml, load_text
from suave_env.engine.ids import plain_name
from suave_env.engine.storage import data_folder, replacing
from suave_env.engine.text import parse_toml, read_text
from suave_env.engine.toml_edits import with_value, without
from suave_env.envs.configs import load_config
from suave_env.envs.packs import free_pack_path, shipped_packs
from suave_env.registry import find, load_game

_LOOK_EVERY = 1.0  # seconds


class UnsavedWork(Section):
    game: str
    file: str
    """Empty for a draft that was never saved."""
    level: Annotated[int, whole(1, MAX_LEVEL)]
    before: str
    """The keys of that file when it was last read, as JSON."""
    after: str

    @model_validator(mode="after")
    def _can_be_edited(self) -> Self:
        """It may be invalid as a config, but must be one that the editor could have made."""
        try:
            _differences(json.loads(self.before), {})
            keys = to_tree(json.loads(self.after))
            draft = Draft(self.game, keys, self.level)
            if keys and draft.can_be_shown and is_well_formed(draft):
                return self
        except (ValueError, TypeError, AttributeError, RecursionError):
            pass
        raise ConfigKeyError(("after",), "it holds no level that can be edited")


class DraftFile:
    """Call `update` each frame, and `close` at the end."""

    def __init__(self, draft: Draft, path: Path | None, notify: Notify) -> None:
        self.draft, self.path, self._notify = draft, path, notify
        self._text, self._on_disk = _read(path, draft.game_key) if path else ("", {})
        self._kept_in = _unsaved_folder(draft.game_key) / f"{secrets.token_hex(6)}.json"
        self._kept = (self._on_disk or _blank_keys(draft.game_key)), self._on_disk
        self._until_look = _LOOK_EVERY
        self._writer, self._writing = ThreadPoolExecutor(1), list[Future[list[str]]]()

    @classmethod
    def open(cls, path: Path, game: str, level: int | None, notify: Notify) -> "DraftFile":
        """Raises `ValueError` for a file that is no valid config."""
        config, path = load_config(game, path), path.resolve()
        keys = _keys_in(read_text(path), path)
        own = config.level_order if config.pack else list(map(int, keys.get("levels", ())))
        draft = Draft(config.game, keys, level or [*own, *config.level_order][0])
        if draft.level not in config.levels:
            raise ValueError(f"{path} has no level {level}")
        opened = cls(draft, path, notify)
        for kept_in, work in unsaved_work(config.game, notify).items():
            if work.file == str(path):
                opened._take_up(kept_in, work)
                break
        return opened

    @classmethod
    def recover(cls, kept_in: Path, work: UnsavedWork, notify: Notify) -> "DraftFile":
        """Open unsaved work. If its file no longer opens, the work becomes a new draft."""
        with suppress(ValueError):
            if work.file:
                return cls.open(Path(work.file), work.game, None, notify)
        opened = cls(Draft(work.game, json.loads(work.after), work.level), None, notify)
        opened._kept_in = kept_in
        return opened

    @property
    def is_saved(self) -> bool:
        return self.draft.keys == self._on_disk

    @property
    def is_kept(self) -> bool:
        """Whether there is unsaved work on the disk, to be offered again."""
        return self._kept_in.exists()

    def update(self, seconds: float) -> None:
        self._until_look -= seconds
        if self._until_look <= 0:
            self._until_look = _LOOK_EVERY
            with suppress(OSError, ValueError):  # it may be half written; saving says why
                self._follow_file()
            self._keep()
        self._report_writes()

    def close(self) -> None:
        self._keep_now()
        self._writer.shutdown()

    def save(self) -> None:
        """Save to the draft's file. A new draft, or a shipped pack, is saved as a new pack."""
        if self.path is None or self.path in map(Path.resolve, shipped_packs("*")):
            self.save_as_pack()
            return
        draft = self.draft
        try:
            if self._follow_file():
                raise ValueError("look at what was changed outside, and then save again")
            if self.path.exists() and not _is_writable(self.path):
                raise ValueError("it is read-only")
            if "pack" in self._on_disk and "pack" not in draft.keys:  # undone past its making
                draft.change({(key,): self._on_disk.get(key) for key in ("game", "pack")})
            if not (self.is_saved and self.path.exists()):
                self._write(self.path, edited(self._text, self._on_disk, draft.keys))
        except (OSError, ValueError, TOMLKitError) as error:
            self._refuse(self.path.name, error)
        self._keep_now()

    def save_as_pack(self) -> None:
        """Save to a new file in the packs folder, which becomes the draft's file."""
        draft = self.draft
        own = sorted({draft.level, *map(int, draft.keys.get("levels", ()))})
        title = draft.get((*draft.at_level, "title")) or (self.path.stem if self.path else UNTITLED)
        pack: Tree = draft.keys.get("pack", {"title": title[:60], "levels": own})
        pack = pack | {"title": title} if pack["title"] == UNTITLED else pack
        keys = {"game": find(draft.game_key).env_id, "pack": pack} | draft.keys | {"pack": pack}
        try:
            path = free_pack_path(plain_name(draft.game_key), pack["title"])
            self._write(path, as_toml(_plainly(keys)))
        except (OSError, ValueError) as error:
            self._refuse("The pack", error)
        else:
            draft.go_to(Version(self._on_disk, draft.level))
            self._notify(f"The pack is under Extras. To share it, send {path}")
        self._keep_now()

    def _write(self, path: Path, text: str) -> None:
        load_text(self.draft.game, text, path.parent)
        old = path.read_bytes() if path.exists() else b""
        encoding = "utf-8-sig" if old.startswith(BOM_UTF8) else "utf-8"
        with replacing(path) as new:
            new.write_text(text, encoding, newline="\r\n" if b"\r\n" in old else "\n")
            if old:
                shutil.copymode(path, new)
        self.path, (self._text, self._on_disk) = path, _read(path, self.draft.game_key)

    def _refuse(self, name: str, error: Exception) -> None:
        cause = getattr(error, "strerror", None) or str(error).removeprefix("config: ")
        self._notify(f"{name} was not saved: {cause}. Your work is still here.")

    def _follow_file(self) -> bool:
        """Reload the file if it changed on disk. Returns whether unsaved edits clash with it."""
        path, before, was_saved = self.path, self._on_disk, self.is_saved
        if not path or not path.exists():
            return False
        if (text := read_text(path)) == self._text and _keys_in(text, path) == before:
            return False
        self._text, self._on_disk = _read(path, self.draft.game_key)
        clash = self._lay_over(before, self.draft.now)
        more = "" if was_saved else clash or " Your edits are on top of it."
        self._notify(f"{path.name} was changed outside, and has been read again.{more}")
        return bool(clash)

    def _take_up(self, kept_in: Path, work: UnsavedWork) -> None:
        self._kept_in, self._kept = kept_in, ({}, {})
        ours = Version(json.loads(work.after), work.level)
        clash = self._lay_over(json.loads(work.before), ours)
        self._notify(f"Your unsaved work on this file is back.{clash or ' Undo removes it.'}")

    def _lay_over(self, before: Tree, ours: Version) -> str:
        """Apply our edits since `before` to the file as it is now, as two undo steps.

        Returns a sentence about the first key that both changed, or an empty string.
        """
        draft, (gone, new) = self.draft, _differences(before, ours.keys)
        theirs = _differences(before, self._on_disk)
        both = [
            key
            for key in (*theirs[0], *theirs[1])
            if new.get(key) not in (None, theirs[1].get(key))
        ]
        draft.end_step()
        draft.go_to(Version(self._on_disk, draft.level))
        draft.show(ours.level)
        draft.end_step()
        changes = dict.fromkeys(gone) | new
        draft.change({tuple(key.split(".")): value for key, value in changes.items()})
        draft.go_to(Version(draft.keys, ours.level if changes else draft.level))
        if not draft.can_be_shown:
            draft.go_to(ours)
            both = ["what your edits need"]
        draft.end_step()
        return (
            f" It also changed {both[0]}: you see yours, and Undo shows the file's." if both else ""
        )

    def _keep_now(self) -> None:
        self._keep()
        wait(self._writing)
        self._report_writes()

    def _report_writes(self) -> None:
        while self._writing and self._writing[0].done():
            for notice in self._writing.pop(0).result():
                self._notify(notice)

    def _keep(self) -> None:
        """Store the unsaved work on another thread, since a write may take longer than a frame."""
        draft, file = self.draft, str(self.path or "")
        if (draft.keys, self._on_disk) != self._kept:
            self._kept = draft.keys, self._on_disk
            before, after = json.dumps(self._on_disk), json.dumps(draft.keys)
            work = UnsavedWork.model_construct(
                game=draft.game_key, file=file, level=draft.level, before=before, after=after
            )
            self._writing.append(self._writer.submit(_store, self._kept_in, work))


def _store(path: Path, work: UnsavedWork) -> list[str]:
    stored = StoredFile(path, UnsavedWork, (notices := list[str]()).append)
    if json.loads(work.before) == json.loads(work.after):
        stored.delete()
    else:
        stored.write(work)
    return notices


def unsaved_work(game: str, notify: Notify) -> dict[Path, UnsavedWork]:
    """The stored unsaved work of a game, newest first."""
    files = sorted(_unsaved_folder(game).glob("[!.]*.json"), key=os.path.getmtime, reverse=True)
    return {file: work for file in files if (work := StoredFile(file, UnsavedWork, notify).read())}


def edited(text: str, before: Tree, after: Tree) -> str:
    """Edit TOML that holds `before` so that it holds `after`, or raise `ValueError`."""
    written, (gone, new) = flat(to_tree(parse_toml(text))), _differences(before, after)
    for key in gone:
        text = without(text, key)
    for key, value in new.items():
        value = _redrawn(written.get(key), value) if ".maps." in f".{key}" else value
        text = with_value(text, key, value)
        if flat(to_tree(parse_toml(text))).get(key) != value:
            raise ValueError(f"the way in which it is laid out leaves no place for {key}")
    return text


def _differences(before: Tree, after: Tree) -> tuple[list[str], dict[str, Any]]:
    """The keys and whole tables that are gone, and the values that are new."""
    old = flat(before)
    new = {key: value for key, value in flat(after).items() if old.get(key) != value}
    return _gone(before, after), new


def _gone(before: Tree, after: Tree) -> list[str]:
    gone = [name for name in before if name not in after]
    for name, own in before.items():
        if isinstance(own, dict) and isinstance(after.get(name), dict):
            gone += [f"{name}.{key}" for key in _gone(own, after[name])]
    return gone


def _redrawn(written: object, drawn: str) -> str:
    """The new map with the old text's comments and indentation, if it has as many rows."""
    if not isinstance(written, str) or "\n" not in written or "'''" in written:
        return drawn
    old, new, lines = parse_map(written), parse_map(drawn), written.split("\n")
    if old.height != new.height:
        return drawn
    for (column, line), row in zip(old.starts, new.rows, strict=True):
        text = lines[line - 1]
        lines[line - 1] = text[: column - 1] + row + text[column - 1 + old.width :]
    return "\n".join(lines)


def _read(path: Path, game: str) -> tuple[str, Tree]:
    """The file's text and keys. Raises `ValueError` if it is not a valid config."""
    load_text(load_game(game), text := read_text(path), path.parent)
    return text, _keys_in(text, path)


def _keys_in(text: str, path: Path) -> Tree:
    """The keys, with every map inline as plain rows, even one that has a file of its own."""
    keys = to_tree(parse_toml(text))
    read_map_files(keys, path.parent)
    for name, drawn in keys.get("maps", {}).items():
        keys["maps"][name] = str(parse_map(drawn))
    return keys


def _blank_keys(game: str) -> Tree:
    """The keys of an untouched blank level, which is not worth storing as unsaved work."""
    draft = Draft.new_pack(game)
    draft.add_blank_level()
    return draft.keys


def _plainly(value: Any) -> Any:
    return (
        {key: _plainly(own) for key, own in value.items()}
        if isinstance(value, dict)
        else plain(value)
    )


def _is_writable(path: Path) -> bool:
    """Saving replaces the file, which a read-only flag would not prevent, so check it here."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def _unsaved_folder(game: str) -> Path:
    return data_folder() / plain_name(game) / "drafts"
