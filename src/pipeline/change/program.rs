//! Runs a command of the user's: a migration, a cleanup, a fixer, or on a laptop the application itself.

use std::{
    io::{BufRead, BufReader, Read},
    process::Stdio,
    sync::{Arc, Mutex},
    time::Duration,
};

use jiff::Timestamp;
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::{Child, Command};

use crate::{api, diagnose::MAX_LOG_BYTES, evidence::text::clip};

/// How long a program has between SIGTERM and SIGKILL.
const GRACE: Duration = Duration::from_secs(5);

pub type Variables = Vec<(String, String)>;

/// Lines as they arrive, each after its time. It stops just past [`MAX_LOG_BYTES`], so that its reader can tell.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<String>>);

impl Transcript {
    /// Reads `source` to its end, on a thread of its own.
    pub fn record(&self, source: impl Read + Send + 'static) -> std::thread::JoinHandle<()> {
        let text = self.0.clone();
        std::thread::spawn(move || {
            let (mut source, mut line) = (BufReader::new(source), Vec::new());
            loop {
                let read = source.by_ref().take(1 << 20).read_until(b'\n', &mut line);
                let mut text = text.lock().expect("appending does not panic");
                match read {
                    Ok(0) => return,
                    // A line with no time tells the reader that the log is not whole.
                    Err(error) => return *text += &format!("{error}\n"),
                    Ok(_) if text.len() > MAX_LOG_BYTES => {}
                    Ok(_) => *text += &format!("{} {}\n", Timestamp::now(), String::from_utf8_lossy(&line).trim_end()),
                }
                line.clear();
            }
        })
    }

    /// What has arrived since the last call.
    pub fn take(&self) -> String {
        std::mem::take(&mut self.0.lock().expect("appending does not panic"))
    }
}

/// A running command. When it is dropped, it and everything that it started are killed.
pub struct Running {
    child: Child,
    group: Pid,
    reader: std::thread::JoinHandle<()>,
    /// Standard output and standard error together.
    pub output: Transcript,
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
    pub fn start(command: &[String], variables: &Variables) -> Result<Self, String> {
        let (program, arguments) =
            command.split_first().ok_or("has no command, which `sightline run` needs in place of an image")?;
        let start = || {
            let (reader, writer) = std::io::pipe()?;
            let mut command = Command::new(program);
            command.args(arguments).envs(variables.iter().cloned()).process_group(0);
            let child = command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
            let group =
                child.id().and_then(|id| Pid::from_raw(id as i32)).expect("a child that was not waited for has an id");
            let output = Transcript::default();
            Ok(Self { child, group, reader: output.record(reader), output, is_cut: false })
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

    /// Ends the command, and returns the rest of its output without times and colours.
    pub async fn stop(&mut self) -> String {
        let _ = kill_process_group(self.group, Signal::TERM);
        let _ = tokio::time::timeout(GRACE, self.child.wait()).await;
        let _ = kill_process_group(self.group, Signal::KILL);
        // A daemon that left the group may hold the pipe for ever.
        for _ in (0..200).take_while(|_| !self.reader.is_finished()) {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let timed = self.output.take();
        self.is_cut = timed.len() > MAX_LOG_BYTES;
        let lines = timed.lines().map(|line| line.split_once(' ').map_or("", |(_time, text)| text));
        lines.map(console::strip_ansi_codes).collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = kill_process_group(self.group, Signal::KILL);
    }
}

/// Runs `command` to its end.
pub async fn run(command: &[String], variables: &Variables, timeout: api::Duration) -> Ended {
    let mut running = match Running::start(command, variables) {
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
