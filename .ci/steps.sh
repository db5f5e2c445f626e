# Headings, and steps that run beside others. Their output is held in `scratch` and printed whole.

declare -A background_steps=()

step() { printf '\n== %s (at %s s)\n' "$1" "$SECONDS"; }

# begin TITLE COMMAND...
begin() {
  # A process group of its own, so that all of it can be stopped.
  set -m
  (
    SECONDS=0
    # Low enough that the tests keep their deadlines, and high enough that it ends before they do.
    renice -n 4 -p "$BASHPID" >/dev/null
    "${@:2}"
    echo "That took $SECONDS s."
  ) </dev/null >"$scratch/$1.log" 2>&1 &
  set +m
  background_steps[$1]=$!
}

# finish TITLE waits for that step, and fails if it did.
finish() {
  local status=0
  wait "${background_steps[$1]}" || status=$?
  background_steps[$1]=
  step "$1"
  cat "$scratch/$1.log"
  if [ "$status" != 0 ]; then echo "Failed: $1" >&2; fi
  return "$status"
}

stop_background_steps() {
  for group in ${background_steps[@]}; do
    kill -- "-$group" 2>/dev/null || true
    wait "$group" || true
  done
}
