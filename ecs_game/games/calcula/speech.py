"""Reads questions aloud with the system's own voice, where there is one."""

import re
import shutil
import subprocess
import sys
import unicodedata
from contextlib import suppress

from ecs_game.api.teaching import Question, plain_line
from ecs_game.games.calcula.skills.pictures import picture_of
from ecs_game.games.calcula.topics.writing import RAISED_DIGITS

_WINDOWS_SCRIPT = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; "
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"
)
# Each takes its text on standard input, so that no question can be taken for an option or for code.
_VOICES = {
    "win32": (("powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SCRIPT),),
    "darwin": (("say",),),
}.get(sys.platform, (("espeak-ng", "--stdin"), ("espeak", "--stdin"), ("spd-say", "-e", "-w")))
_IN_WORDS = (
    (r"\?(?=[/:])|(?<=[/ ])\?|^\?", " what "),
    (r"(?<=\d)x\b", " x"),
    (r"\b(c?m)²", r"square \1"),
    (r"\b(c?m)³", r"cubic \1"),
    (f"[{RAISED_DIGITS}]+", r" to the power of \g<0>"),
    (r"−(?=\d)", "negative "),
    ("−", " minus "),
    (r"\+", " plus "),
    ("×", " times "),
    ("÷", " divided by "),
    ("=", " equals "),
    ("/", " over "),
    ("√", "the square root of "),
    ("∛", "the cube root of "),
    ("°", " degrees"),
    (r"(?<=\d)!", " factorial"),
    (" : ", " to "),
    (r"\(", ", open bracket, "),
    (r"\)", ", close bracket, "),
)


def in_words(text: str) -> str:
    text = text.replace("\n", ". ")
    for pattern, words in _IN_WORDS:
        text = re.sub(pattern, words, text)
    return plain_line(unicodedata.normalize("NFKC", text))


class Voice:
    def __init__(self) -> None:
        found = ((shutil.which(name), options) for name, *options in _VOICES)
        self._command = next(([program, *options] for program, options in found if program), None)
        self._speaking: subprocess.Popen[bytes] | None = None

    @property
    def exists(self) -> bool:
        return self._command is not None

    def read(self, question: Question, *, picture_too: bool = False) -> None:
        picture = picture_of(question.picture) if picture_too else None
        self.say(f"{question.text} {picture.words if picture else ''}")

    def say(self, text: str) -> None:
        """Returns at once, and cuts short what was being said."""
        self.stop()
        if self._command:
            with suppress(OSError):  # the question is on the screen all the same
                self._speaking = voice = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
                if voice.stdin:
                    with voice.stdin:
                        voice.stdin.write(f"{in_words(text)}\n".encode())

    def stop(self) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking.wait()
            self._speaking = None
