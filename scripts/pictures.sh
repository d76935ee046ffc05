#!/usr/bin/env bash
# Draws the pictures of the README and docs/renderer.md with the engine. Run `make` first.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh docs

out=docs/images
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# draw FILE LEVEL OPTION...
draw() {
    build/diorama render "${@:2}" --out "$1"
}

# sheet NAME COLUMNSxROWS: joins the numbered frames in the working folder.
sheet() {
    montage "$work"/[0-9]*.png -tile "$2" -geometry +2+2 -background black -strip "$out/$1.png"
    rm "$work"/[0-9]*.png
}

draw $out/keep.png levels/keep --size 960x540

dungeon=(--size 560x315 --pos "4.3,11.3,0.5" --angle 62)
cp -r levels/keep "$work/unlit"
rm "$work/unlit/map.lights.txt"
grep -v '^light,' levels/keep/shapes.txt >"$work/unlit/shapes.txt"
draw $out/keep-unlit.png "$work/unlit" "${dungeon[@]}"
draw $out/keep-lit.png levels/keep "${dungeon[@]}"

# A spotlight at the eye, as wide as the view, shows from above where the rays go.
cp -r levels/lab "$work/rays"
grep -v '^light,' levels/lab/shapes.txt >"$work/rays/shapes.txt"
rm -f "$work/rays/map.lights.txt"
echo "light,1.3,3.7,255,240,160,1,0,20,z=0.15,angle=48,cone=80,softness=0.02" >>"$work/rays/shapes.txt"
draw $out/rays-above.png "$work/rays" --size 440x420 --angle 90 --squash 1 --zoom 64
draw $out/rays-seen.png levels/lab --size 600x420 --view first --pos 1.3,3.7,0.15 --angle 48

draw $out/lab-color.png levels/lab --size 512x380 --zoom 64 --depth "$work/depth.pfm" --ids "$work/ids.png"
# Near is light, and each id gets a hue of its own.
tail -c $((512 * 380 * 4)) "$work/depth.pfm" | od -An -v -f -w4 |
    awk 'BEGIN { print "P2 512 380 255" } { print $1 ~ /inf/ ? 0 : int(140 - 28 * $1) }' |
    convert - -flip -strip $out/lab-depth.png
convert "$work/ids.png" -fx 'id = round(u.b * 255); id ? 0.25 + 0.75 * mod(id * channel(0.618, 0.414, 0.732, 0, 0), 1) : 0' \
    -strip $out/lab-ids.png

for step in $(seq 10 25); do
    draw "$work/$step.png" levels/lab --size 272x200 --zoom 32 --angle "$((step * 225))e-1"
done
sheet lab-angles 4x4

inside=(levels/lab --view first --pos "1.3,3.7,0.6" --angle 48)
for progress in 0 35 60 100; do
    draw "$work/$((progress + 100)).png" "${inside[@]}" --size 280x200 --glide "${progress}e-2"
done
sheet glide-steps 4x1

for progress in 0 12 24 34; do
    draw "$work/$((progress + 100)).png" levels/lab --size 280x200 --warp "${progress}e-2"
done
sheet warp-steps 4x1

for step in $(seq 0 25); do
    draw "$work/$((step + 100)).png" "${inside[@]}" --size 512x320 --zoom 52 --glide "$((step * 4))e-2"
done
convert -delay 120 "$work/100.png" -delay 6 "$work"/10[1-9].png "$work"/11?.png "$work"/12[0-4].png \
    -delay 120 "$work/125.png" -delay 6 \( "$work"/1?[1357].png -reverse \) +dither -colors 128 -layers optimize $out/glide.gif
