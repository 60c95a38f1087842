#!/bin/bash
# The standard library's reference, as it comes with the installed Rust toolchain.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
SITE=$(rustc --print sysroot)/share/doc/rust/html serve
