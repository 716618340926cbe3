#!/bin/sh
# Runs a compiler, but without optimising the runtime, which would be most of these tests' time.
case "$*" in */runtime.c*) exec "$@" -O0 ;; esac
exec "$@"
