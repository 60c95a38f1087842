//! What commands print.

use console::style;

use crate::evidence::{Failure, text::one_line};

pub fn failure(failure: &Failure) {
    let message: Vec<String> = failure.message.lines().map(one_line).collect();
    eprintln!("{} {}: {}", style("error:").for_stderr().red().bold(), failure.reason, message.join("\n  "));
}
