"""Writes files/, with the tools that people make sounds with. files.h says what each must hold.

It needs sox, ffmpeg, vorbis-tools, flac and lame. The tests do not.
"""

import math
import os
import struct
import subprocess
import tempfile
import wave
from pathlib import Path

FILES = Path(__file__).resolve().parent / "files"
FFMPEG = "ffmpeg -v error -fflags +bitexact -i"

# Each is a shell command that writes the file to its output. `low`, `mono` and `high` are chirps.
RECORDINGS = {
    "u8.wav": "sox -D low.wav -b 8 out.wav && cat out.wav",
    "s24.wav": "sox low.wav -b 24 out.wav && cat out.wav",
    "f64.wav": "sox mono.wav -e float -b 64 out.wav && cat out.wav",
    "rifx.wav": "sox low.wav -B out.wav && cat out.wav",
    "sox-pipe.wav": "sox low.wav -t s16 - | sox -V1 -t s16 -r 8000 -c 2 - -t wav -",
    "ffmpeg-pipe.wav": f"{FFMPEG} low.wav -f wav -",
    "rf64.wav": f"{FFMPEG} low.wav -rf64 always -write_bext 1 -y out.wav && cat out.wav",
    "rf64-pipe.wav": f"{FFMPEG} low.wav -rf64 always -f wav -",
    "a-law.wav": "sox -D low.wav -e a-law out.wav && cat out.wav",
    "mu-law.wav": "sox -D low.wav -e u-law out.wav && cat out.wav",
    "ima-adpcm.wav": "sox -D low.wav -e ima-adpcm out.wav && cat out.wav",
    "ms-adpcm.wav": "sox -D low.wav -e ms-adpcm out.wav && cat out.wav",
    "gsm.wav": "sox -D mono.wav -e gsm out.wav && cat out.wav",
    "mp3.wav": f"{FFMPEG} high.wav -c:a libmp3lame -y out.wav && cat out.wav",
    "mp2.wav": f"{FFMPEG} high.wav -c:a mp2 -y out.wav && cat out.wav",
    "loop.ogg": "oggenc -Q -s 1 -q 6 -c LOOPSTART=3001 -c LOOPLENGTH=5000 high.wav -o -",
    "skeleton.ogg": "oggenc -Q -s 1 -q 6 --skeleton low.wav -o -",
    "ffmpeg.ogg": f"{FFMPEG} mono.wav -q 6 -f ogg -",
    "loop.flac": "flac -s --no-padding --picture cover.jpg -T loop_start=0:00.1 -T LoopEnd=9000"
                 " -b 1152 -f high.wav -o out.flac && cat out.flac",
    "s24-pipe.flac": f"{FFMPEG} low.wav -sample_fmt s32 -metadata_header_padding 0 -f flac -",
    "cover.mp3": "lame --quiet -V 0 --ti cover.jpg --tt Chirp high.wav out.mp3 && cat out.mp3",
    "loop.mp3": f"{FFMPEG} high.wav -b:a 192k -metadata LOOPSTART=3001 -metadata LOOPEND=9000"
                " -y out.mp3 && cat out.mp3",
    "mpeg-2.5.mp3": "lame --quiet -p -b 64 mono.wav out.mp3 && cat out.mp3",
    "bare.mp3": "lame --quiet -t -b 192 high.wav -",
    "opus.ogg": f"{FFMPEG} mono.wav -f opus -",
}
# What another decoder makes of these is kept beside them. Decoders differ in how they round ADPCM.
SOX = "sox -V1 -D -t wav - -t wav -b 16 -e signed -"
DECODERS = {"a-law": SOX, "mu-law": SOX, "ima-adpcm": SOX, "ms-adpcm": f"{FFMPEG} - -f wav -"}


def write_chirp(path: Path, channels: int, rate: int, frames: int) -> None:
    """As chirp() in files.h."""
    def sample(channel: int, seconds: float) -> int:
        return round(16384 * math.sin(math.tau * (200 + 150 * channel + 900 * seconds) * seconds))

    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", sample(channel, frame / rate))
                                  for frame in range(frames) for channel in range(channels)))


# Each module has two patterns, cut to four rows by a jump to the second. The first plays middle C
# on one looped cycle of a sine, and the second the C above.
CYCLE = [round(100 * math.sin(math.tau * i / 32)) for i in range(32)]
SIGNED = struct.pack("32b", *CYCLE)


def mod() -> bytes:
    instrument = struct.pack(">22xHBBHH", 16, 0, 64, 0, 16)
    unused = struct.pack(">22xHBBHH", 0, 0, 0, 0, 1)
    header = bytes(20) + instrument + 30 * unused + b"\2\x7f\0\1".ljust(130, b"\0") + b"M.K."
    patterns = [struct.pack(">HH44xHH", period, 0x1000, 0, 0xb01).ljust(1024, b"\0")
                for period in (428, 214)]
    return header + b"".join(patterns) + SIGNED


def xm() -> bytes:
    header = struct.pack("<17s20sB20sHI8H256s", b"Extended Module: ", b"", 0x1a, b"", 0x104, 276,
                         2, 0, 2, 2, 1, 1, 6, 125, b"\0\1")
    cells = [bytes([note, 1, 0, 0, 0]) + 5 * b"\x80" + b"\0\0\0\x0b\1\x80" for note in (49, 61)]
    patterns = [struct.pack("<IBHH", 9, 0, 4, len(data)) + data for data in cells]
    instrument = struct.pack("<I22xBHI", 263, 0, 1, 40).ljust(263, b"\0")
    sample = struct.pack("<3IBbBB24x", 32, 0, 32, 64, 0, 1, 128)
    steps = struct.pack("32b", *(b - a for a, b in zip([0, *CYCLE], CYCLE)))
    return header + b"".join(patterns) + instrument + sample + steps


def s3m() -> bytes:
    header = struct.pack("<28xBB2x6H4s6B10x", 0x1a, 16, 2, 1, 2, 0, 0x1320, 2, b"SCRM",
                         64, 6, 125, 0xb0, 0, 0) + b"\0".ljust(32, b"\xff")
    places = b"\0\1" + struct.pack("<3H", 7, 12, 17)  # the orders, then offsets in 16s of bytes
    instrument = struct.pack("<B13xH3I4BI40x4s", 1, 22, 32, 0, 32, 64, 0, 0, 1, 8363, b"SCRS")
    patterns = [struct.pack("<H3B3x3B", 72, 0x20, note, 1, 0x80, 2, 1).ljust(80, b"\0")
                for note in (0x40, 0x50)]
    return ((header + places).ljust(112, b"\0") + instrument + b"".join(patterns)
            + bytes(sample + 128 for sample in CYCLE))


def it() -> bytes:
    header = struct.pack("<4s28x8H6B10x", b"IMPM", 2, 0, 1, 2, 0x214, 0x214, 9, 0,
                         128, 48, 6, 125, 128, 0) + 64 * b"\x20" + 64 * b"\x40"
    cells = [bytes([0x81, 3, note, 1, 0, 0, 0, 0x81, 8, 2, 1, 0]) for note in (60, 72)]
    patterns = [struct.pack("<HH4x", len(data), 4) + data for data in cells]
    places = b"\0\1" + struct.pack("<3I", 206, 286, 306)
    sample = struct.pack("<4s13x3B26xBB7I4x", b"IMPS", 64, 0x11, 64, 1, 32,
                         32, 0, 32, 8363, 0, 0, 326)
    return header + places + sample + b"".join(patterns) + SIGNED


def main() -> None:
    FILES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        def run(command: str, source: Path = Path(os.devnull)) -> bytes:
            return subprocess.run(command, shell=True, cwd=name, check=True,
                                  input=source.read_bytes(), stdout=subprocess.PIPE).stdout

        write_chirp(Path(name, "low.wav"), 2, 8000, 1201)
        write_chirp(Path(name, "mono.wav"), 1, 8000, 1201)
        write_chirp(Path(name, "high.wav"), 2, 44100, 11026)
        run("ffmpeg -v error -f lavfi -i testsrc=size=32x32 -frames 1 cover.jpg")
        for file, command in RECORDINGS.items():
            (FILES / file).write_bytes(run(command))
        for file, command in DECODERS.items():
            (FILES / f"{file}.decoded.wav").write_bytes(run(command, FILES / f"{file}.wav"))
    for write in mod, xm, s3m, it:
        (FILES / f"tune.{write.__name__}").write_bytes(write())


if __name__ == "__main__":
    main()
