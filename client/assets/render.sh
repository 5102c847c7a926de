#!/bin/sh
# Renders sprites/*.svg and backdrops/*.svg into images/, which is committed so that building the
# game needs neither rsvg-convert nor ImageMagick. Only sources that changed are drawn again.
set -eu
export LC_ALL=C
cd "$(dirname "$0")"
work=../../build/art
sheet_width=2048
mkdir -p "$work"

# attribute FILE NAME DEFAULT: an attribute on the file's first line.
attribute() {
    value=$(sed -n "1s/.* $2=\"\([^\"]*\)\".*/\1/p" "$1")
    echo "${value:-$3}"
}

# stale OUTPUT SOURCE...
stale() {
    output=$1
    shift
    [ ! -e "$output" ] || [ -n "$(find "$@" -newer "$output")" ]
}

# save FILE CONVERT-ARGUMENT...: a small PNG that holds no date.
save() {
    output=$1
    shift
    convert "$@" -depth 8 -strip -quality 94 "$output"
}

# render_strip SOURCE OUTPUT FRAMES DENSITY: the frames side by side. Each is drawn at twice its
# size and then halved, because filters are not antialiased.
render_strip() {
    rm -f "$work"/frame-*.png
    for frame in $(seq -w 0 $(($3 - 1))); do
        awk -v frame="$frame" -v frames="$3" -f motion.awk >"$work/pose.css"
        rsvg-convert --zoom $(($4 * 2)) --stylesheet "$work/pose.css" "$1" \
            >"$work/frame-$frame.png"
    done
    convert "$work"/frame-*.png -scale 50% +append +repage "PNG32:$2"
}

# Prints a line for each sprite: name, size in units, density, frames, ticks and flags.
render_sprites() {
    for source in sprites/[a-z]*.svg; do
        name=$(basename "$source" .svg)
        frames=$(attribute "$source" data-frames 1)
        density=$(attribute "$source" data-density 2)
        if stale "$work/$name.png" "$source" sprites/_materials.svg motion.awk; then
            render_strip "$source" "$work/$name.png" "$frames" "$density"
        fi
        echo "$name $(attribute "$source" viewBox "" | cut -d' ' -f3,4) $density $frames" \
            "$(attribute "$source" data-ticks 4) $(attribute "$source" data-flags "")"
    done
}

# Adds x and y to the front of each line. Strips go, tallest first, on the first shelf with room.
pack() {
    awk '{ print $3 * $4, $2 * $4 * $5, $0 }' | sort -k1,1nr -k3,3 | awk -v limit="$sheet_width" '{
        for (shelf = 1; shelf <= shelves && used[shelf] + $2 > limit; shelf++) continue
        if (shelf > shelves) { shelves++; top[shelf] = bottom + 0; bottom += $1 }
        x = used[shelf] + 0; used[shelf] += $2
        $1 = x; $2 = top[shelf]; print
    }'
}

write_table() {
    echo "// Written by render.sh."
    sort -k3,3 "$work/layout" | awk '{
        flags = NF > 8 ? "" : "0"
        for (i = 9; i <= NF; i++) flags = flags (i > 9 ? " | " : "") "SPRITE_" toupper($i)
        printf "{\"%s\", %d, %d, %d, %d, %d, %d, %d, %d, %d, %s},\n",
            $3, $1, $2, $4 * $6, $5 * $6, $7, $8, $4, $5, $6, flags
    }'
}

write_sheet() {
    set --
    while read -r x y name _; do
        set -- "$@" -page "+$x+$y" "$work/$name.png"
    done <"$work/layout"
    # Six bits a channel look the same and make the file a quarter smaller.
    save PNG32:images/sheet.png "$@" -background none -layers merge +repage -depth 6 \
        -alpha background
}

render_sprites >"$work/sprites"
pack <"$work/sprites" >"$work/layout"
write_table >images/sheet.inc
write_sheet

for source in backdrops/*.svg; do
    image=images/$(basename "$source" .svg).png
    if stale "$image" "$source"; then
        rsvg-convert "$source" >"$work/backdrop.png"
        # The gamma spends more of the palette on dark tones, which is most of a backdrop.
        save "PNG8:$image" "$work/backdrop.png" -alpha off \
            -gamma 2 +dither -colors 255 -gamma 0.5
    fi
done

rsvg-convert --width 256 icon.svg >"$work/icon.png"
convert "$work/icon.png" -strip -define icon:auto-resize=256,48,32,24,16 salvo.ico
