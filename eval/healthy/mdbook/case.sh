#!/bin/bash
# The Rust book, made with mdBook, as it comes with the installed Rust toolchain.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
SITE=$(rustc --print sysroot)/share/doc/rust/html/book serve
