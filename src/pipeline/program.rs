//! Runs a command of the user's: a migration, a cleanup, a fixer, or on a laptop the application itself.

use std::{
    io::{BufRead, BufReader, Read},
    path::PathBuf,
    process::Stdio,
    sync::{Arc, Mutex},
    time::Duration,
};

use jiff::Timestamp;
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::{Child, Command};

use crate::{
    api,
    diagnose::{LogSearch, log_unavailable},
    evidence::text::clip,
};

/// How long a program has between SIGTERM and SIGKILL.
const GRACE: Duration = Duration::from_secs(5);

/// How much of a program's output is kept.
pub const KEPT_BYTES: usize = 16 << 20;

pub type Variables = Vec<(String, String)>;

/// What a command is started with, besides this process's own variables.
#[derive(Default)]
pub struct Options {
    pub variables: Variables,
    /// By default, the working folder.
    pub folder: Option<PathBuf>,
}

/// Reads `source` to its end, on a thread of its own. `kept` stops just past [`KEPT_BYTES`], so that its reader can tell.
fn record(
    source: std::io::PipeReader,
    kept: Arc<Mutex<String>>,
    search: Option<LogSearch>,
) -> std::thread::JoinHandle<()> {
    std::thread::spawn(move || {
        let (mut source, mut bytes) = (BufReader::new(source), Vec::new());
        loop {
            match source.by_ref().take(1 << 20).read_until(b'\n', &mut bytes) {
                Ok(0) => return,
                Ok(_) => {}
                Err(error) => return search.iter().for_each(|search| search.fail(log_unavailable(error.to_string()))),
            }
            let line = String::from_utf8_lossy(&bytes);
            search.iter().for_each(|search| search.read("output", Timestamp::now(), &line));
            let mut kept = kept.lock().expect("appending does not panic");
            if kept.len() <= KEPT_BYTES {
                *kept += &line;
            }
            bytes.clear();
        }
    })
}

/// A running command. When it is dropped, it and everything that it started are killed.
pub struct Running {
    child: Child,
    group: Pid,
    reader: std::thread::JoinHandle<()>,
    /// Standard output and standard error together.
    output: Arc<Mutex<String>>,
    is_cut: bool,
}

/// How a command ended.
pub struct Ended {
    /// Such as `ended with exit status: 1`; none if it succeeded.
    pub failure: Option<String>,
    pub output: String,
    /// Whether it printed more than is kept.
    pub is_cut: bool,
}

impl Running {
    /// `search` is given every line that the command prints.
    pub fn start(command: &[String], options: &Options, search: Option<LogSearch>) -> Result<Self, String> {
        let (program, arguments) =
            command.split_first().ok_or("has no command, which `sightline run` needs in place of an image")?;
        let start = || {
            let (reader, writer) = std::io::pipe()?;
            let mut command = Command::new(program);
            if let Some(folder) = &options.folder {
                command.current_dir(folder).env("PWD", folder);
            }
            command.args(arguments).envs(options.variables.iter().cloned()).process_group(0);
            let child = command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
            let group =
                child.id().and_then(|id| Pid::from_raw(id as i32)).expect("a child that was not waited for has an id");
            let output = Arc::<Mutex<String>>::default();
            Ok(Self { child, group, reader: record(reader, output.clone(), search), output, is_cut: false })
        };
        start().map_err(|error: std::io::Error| format!("could not start {program}: {error}"))
    }

    /// Waits for the command's own process, and says how it ended unless it succeeded.
    pub async fn wait(&mut self) -> Option<String> {
        match self.child.wait().await {
            Ok(status) => (!status.success()).then(|| format!("ended with {status}")),
            Err(error) => Some(format!("was lost: {error}")),
        }
    }

    /// How the command's own process has ended, if it has.
    pub fn ending(&mut self) -> Option<String> {
        self.child.try_wait().ok().flatten().map(|status| format!("ended with {status}"))
    }

    /// Does what Ctrl-C would, and gives the command a moment to end. It blocks, so that it can serve in a drop.
    pub fn interrupt(&mut self) {
        let _ = kill_process_group(self.group, Signal::INT);
        let deadline = std::time::Instant::now() + GRACE;
        while self.ending().is_none() && std::time::Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Ends the command, and returns its output without colours.
    pub async fn stop(&mut self) -> String {
        let _ = kill_process_group(self.group, Signal::TERM);
        let _ = tokio::time::timeout(GRACE, self.child.wait()).await;
        let _ = kill_process_group(self.group, Signal::KILL);
        // A daemon that left the group may hold the pipe for ever.
        for _ in (0..200).take_while(|_| !self.reader.is_finished()) {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let output = std::mem::take(&mut *self.output.lock().expect("appending does not panic"));
        self.is_cut = output.len() > KEPT_BYTES;
        output.lines().map(|line| console::strip_ansi_codes(line.trim_end())).collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = kill_process_group(self.group, Signal::KILL);
    }
}

/// Runs `command` to its end.
pub async fn run(command: &[String], options: &Options, timeout: api::Duration) -> Ended {
    let mut running = match Running::start(command, options, None) {
        Ok(running) => running,
        Err(failure) => return Ended { failure: Some(failure), output: String::new(), is_cut: false },
    };
    let failure = tokio::time::timeout(timeout.0, running.wait())
        .await
        .unwrap_or_else(|_| Some(format!("did not finish within {timeout}")));
    let output = running.stop().await;
    Ended { failure, output, is_cut: running.is_cut }
}

/// `failure` and the last lines of `output`, which must already be redacted.
pub fn with_last_words(failure: &str, output: &str) -> String {
    let mut last: Vec<String> = output
        .lines()
        .rev()
        .filter(|line| !line.trim().is_empty())
        .take(4)
        .map(|line| clip(line.trim(), 160))
        .collect();
    last.reverse();
    if last.is_empty() { failure.to_owned() } else { format!("{failure}. It said: {}", last.join(" / ")) }
}
