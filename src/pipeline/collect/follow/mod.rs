//! Follows the logs of a run's pods from before its application starts until its capture has ended.
//!
//! Kubernetes serves only a container's current log file, so what is not read before that is rotated is lost.

use std::{collections::BTreeSet, time::Duration};

use futures::{StreamExt, stream::FuturesUnordered};
use jiff::Timestamp;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::{
    base::Failure,
    diagnose::{LogSearch, log_unavailable},
    pipeline::step::LogSource,
    store::Remote,
};

/// How often to look for new containers, and how long a log is silent before it counts as read to its end.
const PAUSE: Duration = Duration::from_millis(500);
/// A connection that has brought nothing for this long, though the log has more, is made again.
const STALLED: Duration = Duration::from_secs(15);
/// A longer line is cut, as one with no end would fill the memory.
const LONGEST_LINE: usize = 1 << 20;

/// Feeds `search` until `until` has resolved and every log has been read as far as it went by then.
pub async fn follow<T>(
    operator: &Remote,
    source: &LogSource,
    search: &LogSearch,
    until: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    let ending = CancellationToken::new();
    let waiting = async { until.await.inspect(|_| ending.cancel()) };
    let following = async {
        let (mut known, mut readers, mut next_look) = (BTreeSet::new(), FuturesUnordered::new(), Instant::now());
        loop {
            tokio::select! {
                Some(ended) = readers.next() => ended?,
                () = tokio::time::sleep_until(next_look) => {
                    let is_last_look = ending.is_cancelled();
                    for container in operator.logged_containers().await?.into_iter().filter(|id| known.insert(id.clone())) {
                        let position = Position::new(source.since);
                        readers.push(Reader { operator, search, ending: &ending, container, position, end: None }.run());
                    }
                    if is_last_look {
                        break;
                    }
                    next_look = Instant::now() + PAUSE;
                }
            }
        }
        while readers.next().await.transpose()?.is_some() {}
        if known.is_empty() { Err(no_pods(source)) } else { Ok(()) }
    };
    tokio::try_join!(waiting, following).map(|(outcome, ())| outcome)
}

fn no_pods(source: &LogSource) -> Failure {
    let labels = Vec::from_iter(source.labels.iter().map(|(label, value)| format!("{label}={value}"))).join(",");
    log_unavailable(format!("no running pod has the labels {labels}. Check serverLogs.selector, and label the pods."))
}

fn gap() -> Failure {
    log_unavailable(
        "the connection to the server's log broke, and a part of the log was gone afterwards. Start a new run.",
    )
}

/// Follows one container.
struct Reader<'a> {
    operator: &'a Remote,
    search: &'a LogSearch,
    ending: &'a CancellationToken,
    container: String,
    position: Position,
    /// Once the run is ending, the time of the line that was then the log's last, if it had one.
    end: Option<Option<Timestamp>>,
}

#[derive(PartialEq)]
enum Connection {
    /// The container has ended, or the operator is restarting.
    Closed,
    Broken,
    /// Everything that the run needs is read.
    Finished,
}

impl Reader<'_> {
    async fn run(mut self) -> Result<(), Failure> {
        let mut connection = Connection::Broken;
        while connection != Connection::Finished {
            let Some(response) = self.operator.follow_log(&self.container, self.position.rewind()).await? else {
                // The pod is gone. If its log was closed first, that was read to its end.
                return if connection == Connection::Closed { Ok(()) } else { Err(gap()) };
            };
            connection = self.read(response).await?;
            if connection != Connection::Finished {
                sleep(PAUSE).await;
            }
        }
        Ok(())
    }

    async fn read(&mut self, mut response: reqwest::Response) -> Result<Connection, Failure> {
        let (mut line, mut heard) = (Vec::new(), Instant::now());
        loop {
            let (is_quiet, is_closed) = match timeout(PAUSE, response.chunk()).await {
                Ok(Ok(Some(chunk))) => {
                    for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
                        line.extend(piece.iter().take(LONGEST_LINE - line.len()));
                        if piece.ends_with(b"\n") {
                            self.take(&String::from_utf8_lossy(&std::mem::take(&mut line)))?;
                        }
                    }
                    heard = Instant::now();
                    (false, false)
                }
                Ok(Ok(None)) => (true, true),
                Ok(Err(_)) => return Ok(Connection::Broken),
                Err(_) => (true, false),
            };
            if is_closed && !line.is_empty() {
                self.take(&String::from_utf8_lossy(&line))?;
            }
            if self.ending.is_cancelled() && self.end.is_none() {
                let last = self.operator.last_log_line(&self.container).await?;
                (self.end, heard) = (Some(split(&last).map(|(at, _)| at)), Instant::now());
            }
            match self.end {
                Some(Some(end)) if self.position.has_passed(end) => return Ok(Connection::Finished),
                // A file that was just rotated has no last line.
                Some(None) if is_quiet && !self.position.is_rewound => return Ok(Connection::Finished),
                Some(None) if heard.elapsed() > STALLED || is_closed => return Err(gap()),
                Some(_) if heard.elapsed() > STALLED => return Ok(Connection::Broken),
                _ if is_closed => return Ok(Connection::Closed),
                _ => {}
            }
        }
    }

    fn take(&mut self, line: &str) -> Result<(), Failure> {
        // A kubelet that has lost a container's log says so in its place, with no time and no error status.
        let lost = || log_unavailable("the node no longer has the server's log. Start a new run.");
        let (at, text) = split(line).ok_or_else(lost)?;
        if self.position.advance(at)? {
            self.search.read(&self.container, at, text);
        }
        Ok(())
    }
}

fn split(line: &str) -> Option<(Timestamp, &str)> {
    let (at, text) = line.split_once(' ')?;
    Some((at.parse().ok()?, text))
}

/// How far a log has been read. A new connection starts a little earlier, and must bring the last line again:
/// if it does not, the file was rotated in between.
struct Position {
    since: Timestamp,
    /// The time of the last line, which the container's runtime gives to the nanosecond.
    last: Option<Timestamp>,
    /// Whether that line has yet to come again.
    is_rewound: bool,
}

impl Position {
    fn new(since: Timestamp) -> Self {
        Self { since, last: None, is_rewound: false }
    }

    /// Returns the time at which the next connection is to start.
    fn rewind(&mut self) -> Timestamp {
        self.is_rewound = self.last.is_some();
        self.last.unwrap_or(self.since)
    }

    /// Whether the line of this time is new.
    fn advance(&mut self, at: Timestamp) -> Result<bool, Failure> {
        match self.last.filter(|_| self.is_rewound) {
            None => self.last = Some(at),
            // Standard output and standard error are timed apart, so their lines are only nearly in order.
            Some(last) if at > last + Duration::from_millis(100) => return Err(gap()),
            Some(last) => {
                self.is_rewound = at != last;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn has_passed(&self, time: Timestamp) -> bool {
        self.last.unwrap_or(self.since) >= time
    }
}

#[cfg(test)]
mod tests;
