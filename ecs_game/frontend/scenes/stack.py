"""The stack of scenes. The top one gets the input."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs_game.frontend.scenes.scene import Scene, hooks_of

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_FADE_SECONDS = 0.25


class SceneStack:
    def __init__(self, shell: Shell) -> None:
        self.scenes: list[Scene] = []
        """Bottom first."""
        self.fade = 0.0
        """How dark the screen is, from 0 to 1."""
        self._shell = shell

    @property
    def top(self) -> Scene:
        return self.scenes[-1] if self.scenes else Scene(self._shell)

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.show_top(fade=not scene.overlay)

    def close(self, scene: Scene) -> None:
        if scene in self.scenes:
            index = self.scenes.index(scene)
            fade = not all(each.overlay for each in self.scenes[index:])
            self.remove_from(index)
            if not self.scenes:
                self.scenes.append(self._shell.internals.director.home_scene())
            self.show_top(fade=fade)

    def go_home(self) -> None:
        """Closes every scene, and shows the launcher."""
        self.remove_from(0)
        self.push(self._shell.internals.director.home_scene())

    def remove_from(self, index: int) -> None:
        """Closes the scene at this index and those above it, without showing another."""
        while len(self.scenes) > index:
            self.scenes.pop().on_close()

    def show_top(self, *, fade: bool) -> None:
        self._shell.internals.router.hotspots = []
        self._shell.controls.internals.release_all()
        if fade:
            self.fade = 1.0
        self.top.on_show()

    def update_fade(self, seconds: float) -> None:
        self.fade = max(0.0, self.fade - min(seconds, 0.05) / _FADE_SECONDS)

    def update(self, seconds: float) -> None:
        for scene in self.scenes[:-1]:
            hooks_of(scene).update_beneath(seconds)
        self.top.update(seconds)
