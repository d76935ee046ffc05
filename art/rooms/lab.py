"""The laboratory, tonight."""
from pathlib import Path

from art.kit.canvas import Canvas
from art.kit.patterns import bricks, relief
from art.kit.solids import box, cone, ellipsoid, render
from art.lab import machines, room, things
from art.lab.colors import BLUE, BONE, COAT, ENAMEL, GOLD, RED, SLIME, STEEL, TEAL, VIOLET, WOOD

from .common import PHONE, plant_tree, shell, sign, standing, telephone, void
from .icons import magnet
from .stage import SIDE, Sheet, Stage


def vats(stage: Stage) -> None:
    for i, (name, specimen) in enumerate([("squid", things.squid()), ("gerald", things.brain()),
                                          ("fish", things.fish())]):
        with stage.prop(name, 48 + 60 * i, 40):
            stage.cage(machines.vat_side(), 8, self_lit=1, casts_shadow=0)
            stage.floor("", machines.vat_disc(False), 0, 0, 14, self_lit=1, casts_shadow=0)
            stage.floor("", machines.vat_disc(True), 0, 0, 76, self_lit=1, casts_shadow=0)
            stage.sprite("", Sheet(things.afloat(specimen), {"frame_size": "34x48", "fps": 5 + i}),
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
    with stage.prop("blackboard", 262, 186, 270):
        stage.wall("", front, -42, 1, 0)
        stage.wall("", back, 42, -1, 180)
    stage.wall("magnet", magnet(), 263.2, 186, 90, 34, casts_shadow=0, solid=0, self_lit=1,
               hot_zone=0.06)


def ceiling() -> Canvas:
    c = Canvas(64, 64)
    c.paint(c.all, ENAMEL, 0.6 + 0.6 * relief(bricks(c, 32, 32, bond=0), 1))
    return c


def furniture(stage: Stage) -> None:
    with stage.prop("computer", 306, 76, 270):
        stage.box("", 0, 0, room.framed(64, 24, STEEL, STEEL, 0.55), machines.computer(),
                  machines.casing(), room.framed(64, 60, STEEL, STEEL, 0.5))
        stage.wall("", machines.computer(), -32, 12, 0, self_lit=1, casts_shadow=0)
        stage.light("4696ff", 0, 34, 40, 130, intensity=0.8)
    with stage.prop("bench", 19, 176, 90):
        stage.box("", 0, 0, machines.worktop(), machines.cupboards(),
                  room.framed(36, 24, TEAL, ENAMEL, 0.66))
    stage.sprite("flask", render(things.flask(COAT), 14, 16, STEEL, foot=2), 24, 144, 24,
                 hot_zone=0.12, self_lit=1)
    stage.sprite("tubes", render(things.test_tubes(), 20, 16, STEEL, foot=2), 20, 178, 24, self_lit=1)
    stage.sprite("microscope", render(things.microscope(), 14, 22, STEEL, foot=2), 20, 210, 24)
    with stage.prop("bookcase", 76, 310, 180):
        stage.box("", 0, 0, room.framed(56, 18, WOOD, WOOD, 0.6), room.bookcase(),
                  room.framed(18, 64, WOOD, WOOD, 0.5), room.framed(56, 64, WOOD, WOOD, 0.45))
    x, y = PHONE
    legs = Canvas(80, 24)
    legs.bevel(legs.rect(1, 0, 3, 24) | legs.rect(76, 0, 3, 24) | legs.rect(0, 0, 80, 7), WOOD, 0.5)
    stage.box("table", x - 16, y, room.timber(), legs, machines.table_side())
    stage.sprite("phone", telephone(RED), x + 4, y + 6, 24, hot_zone=0.22, self_lit=1)
    stage.sprite("lamp", render(things.lamp(), 18, 24, GOLD, foot=2), x - 46, y - 6, 24, self_lit=1)
    stage.sprite("mug", render([cone((0, 0, 0), 6, 3, 3, BLUE), ellipsoid((4, 0, 3), 1.6, BLUE)],
                               12, 11, STEEL, foot=2), x - 26, y + 6, 24)
    stage.light("ffbe6e", x - 40, y, 66, 230)
    stage.sprite("stool", render(things.stool(), 18, 24, STEEL), 58, 186, shadow=0.13, radius=0.1)
    for x, y in (22, 296), (196, 300):
        stage.sprite("fern", render(things.fern(), 44, 46, TEAL), x, y, shadow=0.17, radius=0.13)
    paper = [ellipsoid((x, y, z), 3, BONE) for x, y, z in [(-2, 0, 15), (2, 1, 16), (10, 3, 2)]]
    stage.sprite("bin", standing([cone((0, 0, 0), 14, 5, 7, STEEL), *paper], 30, 28), 200, 132,
                 shadow=0.12, radius=0.1)
    stage.sprite("spill", standing([box((0, 0, 0), (1, 1, 1), SLIME), *[
        ellipsoid((x, y, 1), r, SLIME) for x, y, r in [(-5, 0, 3), (4, 2, 2), (1, -3, 1.5)]]], 20, 12),
        132, 88, self_lit=1, hot_zone=0.2)


def save(data: Path) -> None:
    floor = Canvas(SIDE, SIDE)
    floor.stamp(room.tiles())
    stage = shell(data, "lab", floor, [room.wall(SIDE)] * 4, STEEL)
    stage.floor("floor", room.rug(), 150, 226)
    stage.hang("door", room.door(), "N", 240)
    stage.hang("door", room.exit_sign(), "N", 251, 74, self_lit=1)
    stage.hang("warning", room.warning(), "N", 203, 42)
    stage.hang("clock", room.clock(), "E", 122, 62)
    stage.hang("poster", room.rocket(), "E", 240, 40)
    stage.hang("record", sign("DAYS SINCE/LAST PARADOX/-3", BONE, RED, 0.85), "S", 30, 48)
    for along in 92, 152:
        stage.hang("window", room.window(), "S", along, 38, self_lit=1)
    stage.hang("chart", room.elements(), "W", 116, 44)
    stage.hang("diploma", sign("A. CRANK/PHD, NEARLY", BONE, VIOLET, 0.85), "W", 40, 54)
    vats(stage)
    easel(stage)
    furniture(stage)
    plant_tree(stage, 1.05)
    stage.light("4678ff", 170, 312, 76, 220, intensity=0.9)
    stage.light("ff5a3c", 262, 16, 78, 140, intensity=0.8)
    stage.light("ffc88c", 304, 200, 80, 110, intensity=0.7)
    stage.save("545680", void("0a0a1a 101430 182848 5878a8", 1), ceiling())
