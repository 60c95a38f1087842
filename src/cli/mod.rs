//! The command line: arguments, progress and exit codes.

mod approve;
mod calibrate;
mod check;
mod cluster;
mod diff;
mod doctor;
mod download;
mod findings;
mod generate;
mod history;
mod init;
mod inspect;
mod interrupt;
mod local;
mod mcp;
mod open;
mod operator;
mod out_folder;
mod output;
mod place;
mod progress;
mod run;
mod settings;
mod start;
mod status;
mod store;
mod validate;
mod wait;
mod worker;

use std::{env, ffi::OsString, process::ExitCode, time::Duration};

use clap::{CommandFactory, Parser, Subcommand};
use interrupt::interruptible;

use crate::{
    api::request::{RunRequest, new_id},
    base::Failure,
    evidence::Verdict,
};

const DEFAULT_STORE: &str = ".sightline";
const DEFAULT_OUT: &str = "sightline-out";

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
    Init(init::Args),
    Run(run::Args),
    Check(check::Args),
    Mcp(mcp::Args),
    Validate(validate::Args),
    Settings(settings::Args),
    Start(start::Args),
    Wait(wait::Args),
    Status(status::Args),
    Findings(findings::Args),
    Open(open::Args),
    Download(download::Args),
    Approve(approve::Args),
    Reject(approve::RejectArgs),
    Diff(diff::Args),
    Inspect(inspect::Args),
    History(history::Args),
    Store(store::Args),
    Calibrate(calibrate::Args),
    Doctor(doctor::Args),
    /// Print a shell's completion script
    #[command(alias = "completion")]
    Completions {
        shell: clap_complete::Shell,
    },
    Operator(Box<operator::Args>),
    #[command(hide = true)]
    Worker(worker::Args),
    #[command(hide = true)]
    Generate(generate::Args),
}

/// How a command ended; the value is its exit code. A [`Failure`] exits as `NoVerdict` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Passed = 0,
    Failed = 1,
    NoVerdict = 2,
    /// Only a worker ends so: its Job should try again.
    Retry = 3,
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
        Command::Init(args) => init::run(args).await,
        Command::Doctor(args) => doctor::run(args).await,
        Command::Run(args) => run::run(args).await,
        Command::Check(args) => check::run(args).await,
        Command::Mcp(args) => mcp::run(args).await,
        Command::Validate(args) => validate::run(args).await,
        Command::Settings(args) => settings::run(args).await,
        Command::Worker(args) => Ok(worker::run(args).await),
        Command::Generate(args) => generate::run(args),
        Command::Start(args) => start::run(args).await,
        Command::Wait(args) => wait::run(args).await,
        Command::Status(args) => status::run(args).await,
        Command::Findings(args) => findings::run(args).await,
        Command::Open(args) => open::run(args).await,
        Command::Download(args) => download::run(args).await,
        Command::Approve(args) => approve::run(args).await,
        Command::Reject(args) => approve::reject(args).await,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sightline", &mut script);
            crate::say!("{}", String::from_utf8_lossy(&script));
            Ok(Exit::Passed)
        }
        Command::Inspect(args) => inspect::run(args),
        Command::Diff(args) => diff::run(args).await,
        Command::History(args) => history::run(args).await,
        Command::Store(args) => store::run(args).await,
        Command::Calibrate(args) => calibrate::run(args).await,
        Command::Operator(args) => operator::run(*args).await,
    }
}

pub fn main() -> ExitCode {
    let command = Cli::parse_from(command_first(env::args_os().collect())).command;
    let runtime = tokio::runtime::Runtime::new().expect("threads can be started");
    let exit = runtime.block_on(dispatch(command)).unwrap_or_else(|failure| {
        output::failure(&failure);
        Exit::NoVerdict
    });
    // Work that a signal has cut short may still be computing, and nothing waits for its result.
    runtime.shutdown_timeout(Duration::from_secs(1));
    ExitCode::from(exit as u8)
}

/// kubectl takes its own flags before the command too, as in `-n shop status`.
fn command_first(mut args: Vec<OsString>) -> Vec<OsString> {
    let mut command = 1;
    while let Some(flag) = args.get(command).and_then(|arg| arg.to_str()) {
        let (name, words) = flag.split_once('=').map_or((flag, 2), |(name, _)| (name, 1));
        if !["-n", "--namespace", "--context", "--kubeconfig"].contains(&name) {
            args[1..=command].rotate_right(1);
            break;
        }
        command += words;
    }
    args
}

/// What one run does differently from the spec.
#[derive(Clone, clap::Args)]
struct Request {
    /// Only these pages and flows.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pages: Vec<String>,
    /// Only these reviewers; `all` adds every built-in one, and `inspector` asks no model.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    reviewers: Vec<String>,
    /// Names the snapshot, after its date.
    #[arg(long)]
    label: Option<String>,
}

impl From<Request> for RunRequest {
    fn from(Request { pages, reviewers, label }: Request) -> Self {
        let tidy = |names: Vec<String>| {
            names.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
        };
        Self { id: new_id(), label, pages: tidy(pages), reviewers: tidy(reviewers), headed: false }
    }
}

fn http_url(text: &str) -> Result<String, String> {
    match url::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")) {
        None => Err("give an address that starts with http:// or https://".into()),
        Some(url) if url.password().is_some() => Err("leave the password out, and give it as target.basicAuth".into()),
        Some(_) => Ok(text.to_owned()),
    }
}
