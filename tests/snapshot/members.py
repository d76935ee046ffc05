"""Fails if a struct that snapshots save has a member which they neither save nor leave out here.

A member is saved if a DIO_FIELDS list, or one of the other macros of fields.h, names it. When you
add one, add it there. If it is worked out again or is only scratch, add it to the table below.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

# Written and read by code of their own.
BY_HAND = {
    "Animation": "steps step_count",
    "Cell": "tiles open",
    "DioAdventure": "history turns unknown",
    "DioApp": "layers top change input guard actions storage settings settings_due languages "
              "options",
    "DioEntity": "data type name",
    "DioPlayOptions": "loop",
    "DioScene": "world entities entity_ids timers timer_ids particles placed held swept overlaps "
                "locked doors moves sent_moves refusals",
    "DioSheet": "directions frame_count animations mirrored frames",
    "DioStore": "entries",
    "DioWorld": "columns rows storeys storey_height cells ids objects slides ended_animations "
                "decals seen movers keys",
    "Entity": "type follower",
    "Input": "waiting sent controls",
    "Menu": "rows",
    "MenuQuestion": "menu",
    "MenuRow": "action",
    "Object": "id kind animation local tile shape sprite light",
    "PathFollower": "count points",
    "PressGuard": "presses",
    "Resource": "kind name frozen",
    "Room": "parts",
    "SpeechLog": "entries",
    "StateChange": "closes state overlay",
    "StateEntry": "game_data",
    "StateLayer": "state data resources voices entry menu question",
    "Timer": "ring entity_callback user",
}

# Worked out from what is saved, set afresh in each step, or not the game's at all.
LEFT_OUT = {
    "Animation": "seconds",
    "DioAdventure": "app story item_icons button_icons loadable layout controls",
    "DioApp": "game ready_states current callbacks owed blend ended quit_itself failure interest "
              "noting touch recording playback settings_store figures more_hash hash_user renderer "
              "font screen stale mixer wav saving copied_art option_texts rewind reload debug "
              "uses_pad",
    "DioEntity": "scene",
    "DioPlayOptions": "fade_in",
    "DioScene": "user stepping destroyed holds out_of_memory types no_rules removed_count carriers "
                "due_timers ringing timer_names entity_timer_names blend moved extent "
                "extent_revision body_index indexed unindexed nearby body_index_valid "
                "placed_revision pushing motion hits old_overlaps nav_graphs path waypoints near "
                "steepest near_stairs found heap",
    "DioSheet": "references files",
    "DioStore": "loaded_at failure",
    "DioWorld": "owners record tree tree_height buckets shape_levels widest_shapes white "
                "contact_shadow texts grid_revision shape_revision changes change_count",
    "Entity": "order unindexed",
    "Gaze": "rest",
    "Input": "taken out_of_memory typed typed_count key_label host",
    "Menu": "texts item_count seen pointer nudge stepped chosen clicked cancelled heard "
            "out_of_memory sound",
    "MenuRow": "item",
    "Object": "pose forward bounds owner shown pickable moves mapped picture square next_in_bucket",
    "Progress": "padding",
    "Resource": "thing destroy stepped from_load wanted",
    "Sequence": "skipping voice",
    "StateLayer": "freed_scene reserved saved_at equipment",
}


def read_code(root: Path) -> str:
    paths = sorted(path for folder in ("include", "src") for path in (root / folder).rglob("*.[ch]")
                   if "lua" not in path.relative_to(root).parts)
    return re.sub(r"//.*|^#(.*\\\n)*.*", "", "\n".join(path.read_text() for path in paths),
                  flags=re.MULTILINE)


def listed_members(code: str) -> dict[str, set[str]]:
    listed: dict[str, set[str]] = defaultdict(set)
    macros = r"\b(DIO_(?:FIELDS?|ARRAY|STRUCTS?|CHOICE|CUSTOM|UNSAVED)(?:_IN)?|[A-Z]+_FIELD)"
    for macro, struct, rest in re.findall(macros + r"\(\s*(\w+),([^()]*)", code):
        names = [name.strip() for name in rest.split(",")]
        listed[struct].update(names if macro in ("DIO_FIELDS", "DIO_UNSAVED") else names[:1])
    return listed


def members(code: str, struct: str) -> set[str]:
    found = re.search(r"struct %s \{(.*?)^\}" % struct, code, re.DOTALL | re.MULTILINE)
    if not found:
        raise SystemExit(f"there is no struct {struct}")
    body = re.sub(r"\(\*(\w+)\)\([^)]*\)", r" \1", found[1])  # pointers to functions
    return set(re.findall(r"(\w+)\s*[,;]", re.sub(r"\[[^\]]*\]|\([^)]*\)", " ", body)))


def main() -> int:
    code = read_code(Path(sys.argv[1]))
    listed = listed_members(code)
    problems = []
    for struct in sorted({*listed, *BY_HAND, *LEFT_OUT}):
        excused = set(f"{BY_HAND.get(struct, '')} {LEFT_OUT.get(struct, '')}".split())
        own = members(code, struct)
        problems += [f"{struct}.{name} is not saved" for name in own - listed[struct] - excused]
        problems += [f"{struct}.{name} no longer exists" for name in excused - own]
    print("\n".join(sorted(problems) + [__doc__]) if problems else f"{len(listed)} structs")
    return bool(problems) or len(listed) < 50


if __name__ == "__main__":
    sys.exit(main())
