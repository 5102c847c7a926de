# awk -v frame=N -v frames=M -f motion.awk
# Prints the style sheet that poses a sprite for one frame. An element moves by having one of
# these classes; it turns and scales about the origin of its parent group.
BEGIN {
    t = frame / frames
    wave = sin(t * 6.283185)
    swell = (1 - cos(t * 6.283185)) / 2
    age = (frame + 1) / frames

    # Loops. A shape with n-fold symmetry needs only 1/n of a turn.
    for (n = 1; n <= 16; n++) printf ".spin%d { transform: rotate(%fdeg) }\n", n, 360 * t / n
    printf ".pulse { opacity: %f }\n", 1 - 0.55 * swell
    printf ".throb { transform: scale(%f) }\n", 1 - 0.16 * swell
    printf ".flap { transform: scale(%f, 1) }\n", 1 - 0.4 * swell
    printf ".flicker { transform: scale(1, %f) }\n", 1 - 0.3 * swell
    printf ".sway { transform: skewX(%fdeg) }\n", 7 * wave
    printf ".swing { transform: rotate(%fdeg) }\n", 9 * wave
    printf ".feed { transform: translate(0px, %fpx) }\n", 8 * t

    # Effects that play once.
    printf ".grow { transform: scale(%f) }\n", 1 - (1 - age) ^ 2.5 * 0.85
    printf ".shrink { transform: scale(%f) }\n", 1.001 - t
    printf ".bore { transform: scale(%f) }\n", t < 0.25 ? 0.001 : ((t - 0.25) / 0.7) ^ 0.7
    printf ".fade { opacity: %f }\n", 1 - t * t
    printf ".flash { opacity: %f }\n", t < 0.5 ? 1 - 2 * t : 0
    printf ".appear { opacity: %f }\n", 0.3 + 0.7 * age
}
