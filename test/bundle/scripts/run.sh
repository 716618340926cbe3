#!/bin/bash
# Runs the end-to-end programs and the benchmarks on an NVIDIA GPU, and ends with a table.
set -u

usage() {
    cat >&2 <<END
usage: $0 [--double FOLDER] [--seconds N] [CASE...]
  --double FOLDER  use the test double of CUDA that was built there, at small sizes and with no timing
  --seconds N      give up on whatever has not finished by then; the default is 570
  CASE...          run only these, of the folders in cases/
Logs go to \$OUT, or else to logs/ beside this script. \$SANITIZER may give the path of compute-sanitizer.
END
    exit 2
}

double='' seconds=570 cases=()
while (($#)); do
    case $1 in
    --double) [[ -e ${2:-}/libcuda.so.1 ]] || usage; double=$(realpath "$2"); shift ;;
    --seconds) [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || usage; seconds=$2; shift ;;
    -*) usage ;;
    *) cases+=("$1") ;;
    esac
    shift
done

logs=$(realpath -m "${OUT:-$(dirname "$0")/logs}")
mkdir -p "$logs" && cd "$(dirname "$0")" || exit
((${#cases[@]})) || mapfile -t cases < <(ls cases)
for name in "${cases[@]}"; do
    [[ -f cases/$name/arguments ]] || { echo "$0: there is no case '$name'" >&2; exit 2; }
done

WORK=$(mktemp -d) || exit
trap 'rm -rf "$WORK"' EXIT
export WORK DEADLINE=$((EPOCHSECONDS + seconds)) GANGWAY_CACHE=$WORK/cache ACC_DEVICE_TYPE=nvidia
cuda=${CUDA_HOME:-/usr/local/cuda}
export PATH=$PWD/bin:$PATH:$cuda/bin LD_LIBRARY_PATH=${double:+$double:}${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$cuda/lib64
rm -f "$logs"/{summary.txt,programs.log,sanitizer.log,bench.log}
status=0

row() { printf '%-13s %s\n' "$1" "$2" >>"$logs/summary.txt"; }

finish() {
    row result "$( ((status)) && echo FAILED || echo passed)${double:+, on the test double and not on a GPU}"
    printf '\nLogs are in %s\n\n' "$logs"
    cat "$logs/summary.txt"
    exit "$status"
}

# run_cases LABEL LOG MODE CASE... runs cases side by side, and adds their row to the table.
run_cases() {
    local label=$1 log=$logs/$2 mode=$3 name failed=()
    shift 3
    echo "$label: $# cases"
    printf '%s\n' "$@" | xargs -r -P "$(nproc)" -n 1 bash case.sh "$mode"
    for name; do
        [[ -e $WORK/$name.$mode.passed ]] && continue
        failed+=("$name")
        { echo "==== $name, $label"; tail -c 40000 "$WORK/$name.$mode.log"; } >>"$log"
    done
    echo "$label: $(($# - ${#failed[@]})) of $# passed" >>"$log"
    row "$label" "$(($# - ${#failed[@]})) of $# passed${failed[0]:+; not ${failed[*]}}"
    ((${#failed[@]} == 0)) || status=1
}

# by_deadline COMMAND...
by_deadline() {
    local left=$((DEADLINE - EPOCHSECONDS))
    timeout -k 5 $((left > 1 ? left : 1)) "$@"
}

run_benchmarks() {
    echo benchmarks
    gangcc -O2 -Minfo bench/*.c -o "$WORK/bench" >"$logs/bench.log" 2>&1 &&
        by_deadline "$WORK/bench" bench/twins.cu ${double:+--check} >>"$logs/summary.txt" 2>>"$logs/bench.log" && return
    row benchmarks "failed: status $?; see bench.log"
    status=1
}

run_sanitizers() {
    local name tool chosen=()
    for name in "${cases[@]}"; do
        [[ -e cases/$name/stop ]] || chosen+=("$name")
    done
    [[ $double ]] || export SANITIZER=${SANITIZER:-compute-sanitizer}
    if [[ ! ${SANITIZER:-} ]]; then
        row sanitizer "not run: it needs a GPU"
    elif ! command -v "$SANITIZER" >/dev/null; then
        row sanitizer "not run: $SANITIZER is not installed"
    elif by_deadline "$SANITIZER" "$WORK/bench" bench/twins.cu --check >"$logs/sanitizer.log" 2>&1
        grep -q 'Device not supported' "$logs/sanitizer.log"; then
        row sanitizer "not run: $SANITIZER does not support this device"
    else
        for tool in memcheck synccheck racecheck; do
            run_cases "$tool" sanitizer.log "$tool" "${chosen[@]}"
        done
    fi
}

gangway devices 2>&1 | tee "$logs/programs.log"
if ! grep -qE '^nvidia +4 +0: ' "$logs/programs.log"; then
    row nvidia "cannot be used: $(sed -n 's/^nvidia .*none: //p' "$logs/programs.log")"
    status=1
    finish
fi
run_cases programs programs.log "$([[ $double ]] && echo small || echo full)" "${cases[@]}"
run_benchmarks
run_sanitizers
finish
