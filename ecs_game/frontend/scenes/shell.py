"""The shell: what a scene may ask of the program around it."""

from ecs_game.core.app import App
from ecs_game.core.modes import Setup
from ecs_game.frontend.audio import Audio
from ecs_game.frontend.graphics.gpu import Gpu
from ecs_game.frontend.input.bindings import Bindings
from ecs_game.frontend.input.controls import Controls
from ecs_game.frontend.scenes.internals import Director, ShellInternals, Surface
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.storage.settings import Settings


class Shell:
    """Holds the window's stack of scenes, and the services that scenes share.

    Every `Scene` and `ModeView` has it as `shell`.
    """

    def __init__(
        self, app: App, window: Surface, gpu: Gpu, director: Director, *, for_player: bool
    ) -> None:
        """Engine only."""
        self.app: App = app
        """The games and mods that are loaded. It is replaced when a mod is turned on or off."""
        self.audio: Audio = Audio(app.catalog)
        """Plays sounds and music."""
        self.internals: ShellInternals = ShellInternals(
            self, window, gpu, director, for_player=for_player
        )
        """Engine only."""
        self.settings: Settings = self.internals.preferences.read()
        """The player's options."""
        self.controls: Controls = Controls(Bindings(app.catalog, self.settings, window.layout))
        """The state of the keyboard, the mouse and the gamepads."""
        self.internals.preferences.apply()

    @property
    def scene(self) -> Scene:
        """The scene on top of the stack, which gets the input."""
        return self.internals.stack.top

    def push(self, scene: Scene) -> None:
        """Puts a scene on top of the stack, and calls its `on_show`."""
        self.internals.stack.push(scene)

    def close(self, scene: Scene) -> None:
        """Removes a scene and all above it. If none is left, the launcher shows.

        Does nothing if the scene is not on the stack.
        """
        self.internals.stack.close(scene)

    def fade_in(self) -> None:
        """Fades the screen in from black, as happens when a new scene opens."""
        self.internals.stack.fade = 1.0

    def quit(self) -> None:
        """Saves any run in progress and ends the program. Asks first if anything would be lost."""
        self.internals.director.quit()

    def start(self, setup: Setup, profile: str = "") -> None:
        """Starts a run and shows it. Asks first if that would replace a saved run.

        Each `profile` has its own save. A setup that is not valid is reported in a dialog.
        """
        self.internals.director.start_run(setup, profile)

    def resume(self, mode: str, profile: str = "") -> None:
        """Continues the saved run of the mode with this id, or says in a dialog why it cannot."""
        self.internals.director.resume_run(mode, profile)

    @property
    def pointer(self) -> tuple[float, float]:
        """The position of the mouse, in the canvas's px."""
        x, y = self.controls.internals.pointer
        return x / self.internals.scale, y / self.internals.scale

    def notify(self, text: str) -> None:
        """Shows a message at the foot of the screen for a few seconds, over any scene."""
        self.internals.notices.add(text)
