#!/bin/bash
# For run.sh: `case.sh MODE NAME` builds and runs one case, and leaves a log in $WORK, and a mark if it
# passed. MODE is full, small, or a tool of compute-sanitizer.
#
# A case is a folder of files: the compiler's `arguments`, those that make it `small`, and settings for
# its `environment`. It must end with a line that matches `verdict`, or fail with the text in `stop`, or
# with neither, print what it prints when its directives are ignored.
set -u
mode=$1 case=cases/$2 result=$WORK/$2.$1
exec >"$result.log" 2>&1 </dev/null

# Success is told by the mark, since xargs gives up after some statuses.
fail() {
    echo "$1"
    exit 0
}

# in_time COMMAND... keeps one hung program from using up the time of the rest.
in_time() {
    local left=$((DEADLINE - EPOCHSECONDS))
    ((left > 0)) || { echo "not started: out of time" >&2; return 124; }
    timeout --verbose -k 5 $((left < 150 ? left : 150)) "$@"
}

arguments=("@$case/arguments" -lm) program=$WORK/$2 environment=() sanitizer=()
if [[ $mode != full && -e $case/small ]]; then
    arguments+=("@$case/small") program+=.small
fi
[[ ! -e $case/environment ]] || mapfile -t environment <"$case/environment"
if [[ $mode == *check ]]; then
    # The runtime handles failed calls itself, such as an allocation that it then tries again.
    sanitizer=("$SANITIZER" --tool "$mode" --error-exitcode 99 --require-cuda-init no --report-api-errors no
        --print-limit 10 --log-file "$result.tool")
fi

[[ -e $program ]] || in_time gangcc -O2 "${arguments[@]}" -o "$program" || fail "it did not compile"
in_time env "${environment[@]}" "${sanitizer[@]}" "$program" >"$result.out" 2>"$result.err"
status=$?
cat "$result.out" "$result.err" ${sanitizer[0]:+"$result.tool"}

if [[ -e $case/stop ]]; then
    ((status > 0 && status < 124)) || fail "it should have stopped with an error, but its status is $status"
    grep -qFf "$case/stop" "$result.err" || fail "it stopped without saying: $(<"$case/stop")"
elif ((status)); then
    fail "its status is $status"
elif [[ -e $case/verdict ]]; then
    tail -n 1 "$result.out" | grep -qEf "$case/verdict" || fail "it ended without its verdict"
else
    read -ra compiler <<<"${GANGWAY_CC:-cc}"
    [[ -e $program.serial ]] || in_time "${compiler[@]}" -w "${arguments[@]}" -o "$program.serial" || fail "no serial build"
    in_time "$program.serial" | diff - "$result.out" || fail "it differs from the serial build"
fi
touch "$result.passed"
