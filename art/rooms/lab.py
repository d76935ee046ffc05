"""The laboratory, tonight."""
from pathlib import Path

from art.kit.canvas import Canvas
from art.kit.patterns import bricks, planks, relief
from art.kit.solids import Model, capsule, cone, ellipsoid, render
from art.lab import machines, room, things
from art.lab.colors import BLUE, BONE, COAT, ENAMEL, GOLD, RED, STEEL, TEAL, VIOLET, WOOD

from .common import PHONE, plant_tree, rear, shell, sign, standing, telephone, void
from .icons import magnet
from .stage import SIDE, Sheet, Stage


def vat(stage: Stage, name: str, specimen: Model, x: int, fps: int) -> None:
    with stage.prop(name, x, 40):
        stage.cage(machines.vat_side(), 8, self_lit=1, casts_shadow=0)
        stage.floor("", machines.vat_disc(False), 0, 0, 14, self_lit=1, casts_shadow=0)
        stage.floor("", machines.vat_disc(True), 0, 0, 76, self_lit=1, casts_shadow=0)
        stage.sprite("", Sheet(things.afloat(specimen), {"frame_size": "34x48", "fps": fps}),
                     0, 0, 16, self_lit=1, hot_zone=0.12)
        stage.light("28ff6e", 0, 0, 45, 150, intensity=0.6, flicker=0.08)


def easel(stage: Stage) -> None:
    """The blackboard, with the magnet on its back."""
    front, back = Canvas(84, 66), Canvas(84, 66)
    for c, face in (front, room.blackboard()), (back, room.framed(84, 42, WOOD, STEEL, 0.6)):
        c.bevel(c.rect(4, 40, 3, 24) | c.rect(77, 40, 3, 24) | c.rect(4, 54, 76, 2), WOOD, 0.5)
        c.paint(c.ellipse(5.5, 63.5, 2.5) | c.ellipse(78.5, 63.5, 2.5), STEEL, 0.3)
        c.stamp(face)
    back.stamp(sign("MILK/TIME/EGGS", BONE, STEEL, 0.85), 8, 7)
    with stage.prop("blackboard", 246, 206, 290):
        stage.wall("", front, -42, 1, 0)
        stage.wall("", back, 42, -1, 180)
    note = Canvas(24, 24)
    note.bevel(note.all, BONE, 0.85, 0.1)
    note.stamp(magnet(), 2, 2)
    with stage.prop("magnet", 246, 206, 290):
        stage.wall("", note, -8, -1.2, 180, 33, casts_shadow=0, solid=0, self_lit=1)


def ceiling() -> Canvas:
    c = Canvas(64, 64)
    c.paint(c.all, ENAMEL, 0.6 + 0.6 * relief(bricks(c, 32, 32, bond=0), 1))
    return c


def boards(width: int, height: int) -> Canvas:
    c = room.framed(width, height, WOOD, WOOD, 0.6)
    c.shade(c.rect(2, 2, width - 4, height - 4), planks(c, 9, 1))
    return c


def cot() -> tuple[Canvas, Canvas, Canvas]:
    """The top, side and end of a camp bed."""
    top = room.framed(68, 28, STEEL, ENAMEL, 0.7)
    top.bevel(top.rect(4, 5, 13, 18), COAT, 0.8)
    top.bevel(top.x > 21, RED, 0.5 + 0.14 * (top.x % 10 < 3) + 0.14 * (top.y % 10 < 3))
    side, end = Canvas(68, 14), Canvas(28, 14)
    for c in side, end:
        c.bevel((c.y < 5) | (abs(c.x - c.width / 2 + 0.5) > c.width / 2 - 3), STEEL, 0.65)
    side.bevel(side.rect(22, 0, 43, 9), RED, 0.45 + 0.14 * (side.x % 10 < 3))
    return top, side, end


def furniture(stage: Stage) -> None:
    with stage.prop("computer", 306, 76, 270):
        stage.box("", 0, 0, room.framed(64, 24, STEEL, STEEL, 0.55), machines.computer(),
                  machines.casing(), rear(64, 60, STEEL))
        stage.wall("", machines.computer(), -32, 12, 0, self_lit=1, casts_shadow=0)
        stage.light("4696ff", 0, 34, 40, 130, intensity=0.8)
    with stage.prop("bench", 19, 176, 90):
        stage.box("", 0, 0, machines.worktop(), machines.cupboards(),
                  room.framed(36, 24, TEAL, ENAMEL, 0.66))
    stage.sprite("flask", render(things.flask(COAT), 14, 16, STEEL, foot=2), 24, 144, 24,
                 hot_zone=0.12, self_lit=1)
    stage.sprite("tubes", render(things.test_tubes(), 20, 16, STEEL, foot=2), 20, 178, 24,
                 self_lit=1)
    stage.sprite("microscope", render(things.microscope(), 14, 22, STEEL, foot=2), 20, 210, 24)
    with stage.prop("bookcase", 310, 138, 270):
        stage.box("", 0, 0, room.framed(56, 18, WOOD, WOOD, 0.6), room.bookcase(),
                  boards(18, 64), boards(56, 64))
    with stage.prop("cot", 96, 300):
        stage.box("", 0, 0, *cot())
    gas = [s for x, y, color in [(-6, -2, BLUE), (6, 1, RED)] for s in (
        capsule((x, y, 3), (x, y, 30), 5, color), cone((x, y, 34), 5, 1.6, 2.4, GOLD),
        cone((x, y, 22), 3, 5.3, 5.3, COAT))]
    stage.sprite("gas", standing(gas, 28, 48), 20, 104, shadow=0.2, radius=0.18)
    x, y = PHONE
    legs = Canvas(80, 24)
    legs.bevel(legs.rect(1, 0, 3, 24) | legs.rect(76, 0, 3, 24) | legs.rect(0, 0, 80, 7), WOOD, 0.5)
    stage.box("table", x - 16, y, room.timber(), legs, machines.table_side())
    stage.sprite("phone", telephone(RED), x + 4, y + 6, 24, hot_zone=0.22, self_lit=1)
    stage.sprite("lamp", render(things.lamp(), 18, 24, GOLD, foot=2), x - 46, y - 6, 24, self_lit=1)
    stage.sprite("mug", render([cone((0, 0, 0), 6, 3, 3, BLUE), ellipsoid((4, 0, 3), 1.6, BLUE)],
                               12, 11, STEEL, foot=2), x - 26, y + 6, 24)
    stage.light("ffaa50", x - 40, y + 6, 66, 210, intensity=1.1)
    stage.sprite("stool", render(things.stool(), 18, 24, STEEL), 58, 186, shadow=0.13, radius=0.1)
    for x, y in (22, 296), (206, 302):
        stage.sprite("fern", render(things.fern(), 44, 46, TEAL), x, y, shadow=0.17, radius=0.13)
    paper = [ellipsoid((x, y, z), 3, BONE) for x, y, z in [(-2, 0, 15), (2, 1, 16), (10, 3, 2)]]
    stage.sprite("bin", standing([cone((0, 0, 0), 14, 5, 7, STEEL), *paper], 30, 28), 74, 144,
                 shadow=0.12, radius=0.1)


def save(data: Path) -> None:
    floor = Canvas(SIDE, SIDE)
    floor.stamp(room.tiles())
    stage = shell(data, "lab", floor, [room.wall(SIDE)] * 4, STEEL)
    stage.floor("floor", room.rug(), 140, 226)
    stage.hang("door", room.door(), "N", 240)
    stage.hang("door", room.exit_sign(), "N", 251, 74, self_lit=1)
    stage.hang("warning", room.warning(), "N", 203, 42)
    stage.hang("clock", room.clock(), "E", 180, 62)
    stage.hang("poster", room.rocket(), "E", 212, 40)
    stage.hang("record", sign("DAYS SINCE/LAST PARADOX/-3", BONE, RED, 0.85), "S", 30, 48)
    for along in 92, 152:
        stage.hang("window", room.window(), "S", along, 38, self_lit=1)
    stage.hang("chart", room.elements(), "W", 116, 44)
    stage.hang("diploma", sign("A. CRANK/PHD, NEARLY", BONE, VIOLET, 0.85), "W", 40, 54)
    vat(stage, "squid", things.squid(), 48, 5)
    vat(stage, "gerald", things.brain(), 108, 6)
    vat(stage, "fish", things.fish(), 168, 7)
    easel(stage)
    furniture(stage)
    plant_tree(stage, 1.05)
    stage.light("4678ff", 170, 312, 76, 170, intensity=0.8)
    stage.light("ff5a3c", 262, 16, 78, 140, intensity=0.8)
    stage.light("ffc88c", 280, 170, 84, 130, intensity=0.8)
    stage.save("484a78", void("0a0a1a 101430 182848 5878a8", 1), ceiling())
