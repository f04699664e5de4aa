# shellcheck shell=bash
# What the platform trials share. Each is run as: dist/trials/NAME PROGRAM OUTPUT_FOLDER
set -euo pipefail

trial=$(basename "$0")
if [ $# != 2 ] || [ ! -f "$1" ]; then
    echo "usage: dist/trials/$trial PROGRAM OUTPUT_FOLDER" >&2
    exit 2
fi
mkdir -p "$2"
program=$(realpath "$1")
out=$(realpath "$2")
work=$(mktemp -d)

# Seconds. Only a trial that fails waits this long.
PATIENCE=${PATIENCE:-180}
# The thief starts against the west wall, with open floor to the east.
RUN=(--seed 23 --floor 4)
VIEW=(--whole-floor --language en)

# Nothing here may reach the user's own desktop, saves or speakers.
unset DISPLAY WAYLAND_DISPLAY SWAYSOCK WGPU_BACKEND "${!XDG_@}" "${!SPRIGHTLY_@}"
export HOME=$work XDG_RUNTIME_DIR=$work DBUS_SESSION_BUS_ADDRESS=disabled: LC_ALL=C.UTF-8
export PULSE_SERVER=unix:$work/pulse.socket ALSA_CONFIG_PATH=$work/alsa.conf
echo 'pcm.!default { type pulse }' >"$ALSA_CONFIG_PATH"
export RUST_LOG=lampthief=warn,sprightly=info

pass() { echo "$trial: ok: $*"; }

fail() {
    echo "$trial: FAILED: $*" >&2
    echo "$trial: the pictures and logs are in $out" >&2
    exit 1
}

# Usage: start NAME COMMAND... It runs in the background, logs to NAME.log and leaves its id in $!.
start() { "${@:2}" >"$out/$1.log" 2>&1 </dev/null & }

is_running() { kill -0 "$1" 2>/dev/null; }
has_ended() { ! is_running "$1"; }

stop() {
    kill "$1" 2>/dev/null || true
    for _ in {1..100}; do
        is_running "$1" || break
        sleep 0.1
    done
    if is_running "$1"; then kill -KILL "$1"; fi
    wait "$1" 2>/dev/null || true
}

clean_up() {
    # Newest first, so that each client goes before its server.
    for job in $(jobs -pr | tac); do stop "$job"; done
    rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 130' INT TERM HUP
set -E
trap 'echo "$trial: FAILED: line $LINENO: $BASH_COMMAND" >&2' ERR

# The id of the game's process, while it should be running.
game=""

# Usage: await WHAT COMMAND... The command may leave what it last saw in $seen, for the message.
await() {
    local deadline=$((SECONDS + PATIENCE))
    seen=""
    until "${@:2}"; do
        [ -z "$game" ] || is_running "$game" || fail "the game ended during the wait for $1"
        ((SECONDS < deadline)) || fail "gave up waiting for $1${seen:+: $seen}"
        sleep 0.2
    done
}

await_clean_exit() {
    local id=$game
    game=""
    await "the game to end" has_ended "$id"
    wait "$id" || fail "the game ended with status $?"
}

# Evaluates a comparison that has fractions, which bash cannot.
is_true() { awk "BEGIN { exit !($1) }"; }

start_x_server() {
    start xvfb Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "$1x24" 3>"$work/display"
    await "the X server" grep -q . "$work/display"
    DISPLAY=:$(<"$work/display")
    export DISPLAY
}

has_window_manager() { xdotool get_num_desktops &>/dev/null; }

start_desktop() {
    start_x_server "$1"
    start openbox openbox --sm-disable
    await "the window manager" has_window_manager
}

# Leaves the id of the game's X window in $window. This asks the server, since the window manager's
# "active window" can be the id of a closed one, which the next game reuses while it is still hidden.
has_focus() {
    window=$(xdotool getwindowfocus) && [ "$(xdotool getwindowname "$window")" = Lampthief ]
} 2>/dev/null

# Runs the program to its end. A trial whose program needs a loader redefines this.
lampthief() { timeout "$PATIENCE" "$program" "$@" 2>>"$out/headless.log"; }

# Usage: differing A.png B.png CROP. Prints how many pixels differ by more than rounding does.
differing() { compare -metric AE -fuzz 2% "$1[$3]" "$2[$3]" null: 2>&1 || true; }

# Usage: matches SHOWN.png EXPECTED.png. Flames and sprites move, so a little of the board may differ.
# The top of the side panel is still, and has the turn's number, so none of it may.
matches() {
    local width height panel all
    read -r width height < <(identify -format '%w %h\n' "$2")
    seen="the picture is not ${width}x$height"
    [ "$(identify -format '%w %h' "$1")" = "$width $height" ] || return 1
    all=$(differing "$1" "$2" "${width}x$height+0+0")
    panel=$(differing "$1" "$2" "$((width / 5))x$((height / 2))+$((width * 4 / 5))+0")
    all=$(awk "BEGIN { printf \"%.2f\", 100 * $all / ($width * $height) }")
    seen="$all% of ${width}x$height pixels differ, $panel in the side panel"
    [ "$panel" = 0 ] && is_true "$all < 3"
}

shows() { capture_window "$1" && matches "$1" "$2"; }

# Usage: await_picture NAME WxH COMMANDS. Waits until the trial's `capture_window FILE` gives what
# --screenshot draws after those commands.
await_picture() {
    local expected=$out/$1-expected.png
    lampthief "${RUN[@]}" "${VIEW[@]}" --play "$3" --size "$2" --screenshot "$expected" ||
        fail "--screenshot failed"
    await "$1.png to match $1-expected.png" shows "$out/$1.png" "$expected"
}

is_saved() {
    seen="saved.json differs from saved-expected.json"
    lampthief --data-dir "$1" --state >"$out/saved.json" && cmp -s "$out"/saved{,-expected}.json
}

# Usage: await_save FOLDER COMMANDS. Waits until the saved run is the one that --play gives.
await_save() {
    lampthief "${RUN[@]}" --play "$2" --state >"$out/saved-expected.json" || fail "--state failed"
    await "the run in $1 to be the one after \"$2\"" is_saved "$1"
}
