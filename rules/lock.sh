#!/bin/sh
# lock.sh FOLDER PROCESS: waits until the process has the lock, and prints what to remove to let go.
# The lock also ends with the process. It is made of folders, which every file system has.
program() { ps -o comm= -p "$1" 2>/dev/null; }
told=
while mkdir -p "$1/$2" 2>/dev/null || mkdir -p "$1/$2" || exit; do
    holder=
    for claim in "$1"/*; do
        other=${claim##*/}
        [ "$other" != "$2" ] || continue
        # A claim can outlive its process, whose number another program may then get.
        if kill -0 "$other" 2>/dev/null && [ "$(program "$other")" = "$(program "$2")" ]; then
            holder=$other
            # Of two that ask at once, the later process steps back.
            [ "$other" -gt "$2" ] || rmdir "$1/$2" 2>/dev/null
        else
            rmdir "$claim" 2>/dev/null
        fi
    done
    [ -n "$holder" ] || break
    [ -n "$told" ] || echo "Waiting for another make (process $holder, which has $1)" >&2
    told=1
    sleep 0.2
done
echo "$1/$2"
