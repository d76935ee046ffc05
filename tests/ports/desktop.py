"""A screen and a sound server of a test's own, for what a program cannot witness from inside."""

import array
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Optional

from browser import APART, until
from native import run


class Screen:
    """An X server, whose keys and mouse reach a program as real ones do."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-noreset", "-nolisten",
             "tcp"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self.process.stdout
        self.environment = {"DISPLAY": f":{self.process.stdout.readline().strip()}"}

    def close(self) -> None:
        self.process.terminate()
        self.process.communicate()

    def do(self, *words: Any) -> str:
        return run("xdotool", *words, env={**os.environ, **self.environment})


class Speakers:
    """A PulseAudio server with one output, which can be unplugged and listened to."""

    RATE = 8000
    OUTPUT = "module-null-sink norewinds=1"

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.socket = Path(self.folder.name) / "socket"
        self.environment = {"PULSE_SERVER": f"unix:{self.socket}"}
        self.private = {"PATH": os.environ["PATH"], "HOME": self.folder.name,
                        "XDG_RUNTIME_DIR": self.folder.name, **APART, **self.environment}
        self.server: Optional[subprocess.Popen[bytes]] = None

    def start(self) -> None:
        self.server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
             f"--load={self.OUTPUT}",
             f"--load=module-native-protocol-unix auth-anonymous=1 socket={self.socket}"],
            env=self.private, stderr=subprocess.DEVNULL)
        until(self.socket.exists, "the sound server")

    def stop(self) -> None:
        if self.server:
            self.server.terminate()
            self.server.wait()

    def close(self) -> None:
        self.stop()
        self.folder.cleanup()

    def plug(self) -> None:
        run("pactl", "load-module", *self.OUTPUT.split(), env=self.private)

    def unplug(self) -> None:
        run("pactl", "unload-module", "module-null-sink", env=self.private)

    def loudness(self) -> float:
        """The peak of the next third of a second, from 0 to 1."""
        with subprocess.Popen(["parec", "--device=null.monitor", "--format=float32ne",
                               "--channels=1", f"--rate={self.RATE}", "--latency-msec=50"],
                              env=self.private, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as recorder:
            assert recorder.stdout
            samples = array.array("f", recorder.stdout.read(self.RATE // 3 * 4))
            recorder.terminate()
        return max(abs(sample) for sample in samples)

    def wait_for_sound(self) -> None:
        until(lambda: self.loudness() > 0.01, "sound")

    def wait_for_silence(self) -> None:
        until(lambda: self.loudness() == 0, "silence")
