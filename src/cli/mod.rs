//! The command line: arguments, progress and exit codes.

mod calibrate;
mod diff;
mod history;
mod operator;
mod output;
mod place;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::evidence::{Failure, Verdict};

/// Looks at a running web application and says whether it is fit to ship.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 for pass or warn, 1 for fail or a difference, 2 for bad input or no verdict."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Diff(diff::Args),
    History(history::Args),
    Calibrate(calibrate::Args),
    Operator(operator::Args),
}

/// How a command ended; the value is its exit code. A [`Failure`] exits as `NoVerdict` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Passed = 0,
    Failed = 1,
    NoVerdict = 2,
}

impl From<Option<Verdict>> for Exit {
    fn from(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::Pass | Verdict::Warn) => Self::Passed,
            Some(Verdict::Fail) => Self::Failed,
            None => Self::NoVerdict,
        }
    }
}

async fn dispatch(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Diff(args) => diff::run(args).await,
        Command::History(args) => history::run(args).await,
        Command::Calibrate(args) => calibrate::run(args).await,
        Command::Operator(args) => operator::run(args).await,
    }
}

#[tokio::main]
pub async fn main() -> ExitCode {
    let exit = dispatch(Cli::parse().command).await.unwrap_or_else(|failure| {
        output::failure(&failure);
        Exit::NoVerdict
    });
    ExitCode::from(exit as u8)
}
