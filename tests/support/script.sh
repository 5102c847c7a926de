# shellcheck shell=bash
# What the tests written as shell scripts share. Each works in a scratch folder, which is removed
# at its end together with the server it started.
set -euo pipefail

# shellcheck disable=SC2034 # For the scripts that source this.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
server_job=""
cd "$scratch" || exit 1

clean_up() {
    [[ -z $server_job ]] || kill -KILL "$server_job" 2>/dev/null || true
    rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
    echo "FAILED: $*" >&2
    [[ ! -f $scratch/server.log ]] || tail -n 40 "$scratch/server.log" >&2
    exit 1
}

skip() {
    echo "SKIPPED: $*"
    exit 77
}

# eventually SECONDS COMMAND...
eventually() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "never happened: ${*:2}"
        sleep 0.1
    done
}

# Sets `address` once the server has said where it listens.
read_address() {
    kill -0 "$server_job" 2>/dev/null || fail "the server ended"
    address=$(grep -Eo -m 1 '127\.0\.0\.1:[0-9]+' server.log | head -n 1)
}

# start_server COMMAND...: starts it on a free port of the loopback address.
start_server() {
    : >server.log
    "$@" --bind 127.0.0.1 --port 0 --data-dir data --stage drill >>server.log 2>&1 &
    server_job=$!
    eventually 400 read_address
}

stop_server() {
    kill "$server_job"
    wait "$server_job" || fail "the server stopped with exit code $?"
    server_job=""
}

# expect_bot_to_play BOT ADDRESS
expect_bot_to_play() {
    local report
    report=$("$1" "$2" --seconds 4 --json) || fail "the bot failed: $report"
    jq -e '.joined == 1 and .hash_checks > 0 and .hash_mismatches == 0' <<<"$report" >/dev/null ||
        fail "the bot reported $report"
}
