//! Follows a server's log file through its rotations, whether those rename it or copy it and then empty it.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::{FileExt, MetadataExt},
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread::JoinHandle,
    time::Duration,
};

use jiff::Timestamp;
use regex::Regex;

use crate::diagnose::{LogSearch, log_unavailable};

/// A line's time is when it is seen, so this is how exactly it can be tied to a step.
const POLL: Duration = Duration::from_millis(10);
/// Listing the folder costs more, so rotated files are looked for only once in so many polls.
const POLLS_PER_LISTING: usize = 25;
/// A copy of a file is known by this much of its start.
const START_BYTES: usize = 1024;
const CHUNK_BYTES: usize = 1 << 20;

/// Feeds a search with what a file gains from now on. The file need not exist yet.
pub struct LogFile {
    stop: mpsc::Sender<()>,
    thread: JoinHandle<bool>,
}

impl LogFile {
    pub fn follow(path: &Path, search: &LogSearch) -> Self {
        let (stop, stopped) = mpsc::channel();
        let (follower, path, search) = (Follower::at_end(path), path.to_owned(), search.clone());
        let follow = move |search: &LogSearch| {
            let mut follower = follower?;
            for poll in 0.. {
                let is_last = stopped.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout);
                follower.poll(search, is_last || poll % POLLS_PER_LISTING == 0)?;
                if is_last {
                    break;
                }
            }
            follower.open.iter_mut().for_each(|file| file.end_line(search));
            io::Result::Ok(follower.has_existed)
        };
        let thread = std::thread::spawn(move || {
            let failed = |error: &io::Error| search.fail(log_unavailable(format!("{}: {error}", path.display())));
            follow(&search).inspect_err(failed).unwrap_or(true)
        });
        Self { stop, thread }
    }

    /// Reads the rest, and says whether there was such a file.
    pub fn finish(self) -> bool {
        drop(self.stop);
        self.thread.join().unwrap_or(false)
    }
}

struct Follower {
    path: PathBuf,
    /// `server.log.1`, `server.log-20260102` and `server-2026-01-02T03-04.log`, but not `server.log.2.gz`.
    rotated_name: Regex,
    /// A file that was renamed stays open, since the server may still be writing to it.
    open: Vec<Open>,
    /// How far each file had been read when it was emptied. Its copy is read on from there.
    emptied: Vec<Position>,
    has_existed: bool,
}

struct Open {
    file: File,
    inode: u64,
    position: Position,
    /// The start of a line whose end has not been written yet.
    line: Vec<u8>,
}

#[derive(Clone, Default)]
struct Position {
    start: Vec<u8>,
    offset: u64,
}

impl Position {
    /// Whether a file that starts so is this one, or a copy that may still be being written.
    fn is_of(&self, start: &[u8]) -> bool {
        !self.start.is_empty() && (start.starts_with(&self.start) || self.start.starts_with(start))
    }
}

impl Follower {
    fn at_end(path: &Path) -> io::Result<Self> {
        let part = |part: Option<&std::ffi::OsStr>| regex::escape(&part.unwrap_or_default().to_string_lossy());
        let (name, stem, extension) = (part(path.file_name()), part(path.file_stem()), part(path.extension()));
        let rotated_name = Regex::new(&format!(r"^(?:{name}[-._]\d[-._T\d]*|{stem}[-._]?\d[-._T\d]*\.{extension})$"));
        let rotated_name = rotated_name.map_err(io::Error::other)?;
        let mut follower =
            Self { path: path.to_owned(), rotated_name, open: Vec::new(), emptied: Vec::new(), has_existed: false };
        let live = follower.open_if_new(path)?;
        follower.has_existed = live.is_some();
        let rotated = follower.rotated().into_iter().filter_map(|path| follower.open_if_new(&path).ok()?);
        for mut file in Vec::from_iter(live.into_iter().chain(rotated)) {
            file.position.offset = file.file.metadata()?.len();
            follower.open.push(file);
        }
        Ok(follower)
    }

    fn rotated(&self) -> Vec<PathBuf> {
        let folder = self.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(|it| self.rotated_name.is_match(&it.file_name().to_string_lossy())).map(|it| it.path()).collect()
    }

    fn open_if_new(&self, path: &Path) -> io::Result<Option<Open>> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let inode = file.metadata()?.ino();
        if self.open.iter().any(|open| open.inode == inode) {
            return Ok(None);
        }
        let position = Position { start: read_at(&file, 0, START_BYTES)?, offset: 0 };
        Ok(Some(Open { file, inode, position, line: Vec::new() }))
    }

    fn poll(&mut self, search: &LogSearch, with_rotated: bool) -> io::Result<()> {
        self.read_open(search)?;
        if let Some(file) = self.open_if_new(&self.path)? {
            self.has_existed = true;
            self.open.push(file);
        }
        for path in if with_rotated { self.rotated() } else { Vec::new() } {
            let Some(mut file) = self.open_if_new(&path)?.filter(|file| !file.position.start.is_empty()) else {
                continue;
            };
            let start = &file.position.start;
            match self.emptied.iter().rposition(|emptied| emptied.is_of(start)) {
                Some(index) if file.file.metadata()?.len() >= self.emptied[index].offset => {
                    file.position.offset = self.emptied.remove(index).offset;
                }
                // A copy has nothing new until it is whole and its original has been emptied.
                Some(_) => continue,
                None if self.open.iter().any(|open| open.position.is_of(start)) => continue,
                None => {}
            }
            self.open.push(file);
        }
        self.read_open(search)
    }

    fn read_open(&mut self, search: &LogSearch) -> io::Result<()> {
        for mut file in std::mem::take(&mut self.open) {
            if file.read(search)? {
                self.open.push(file);
            } else {
                self.emptied.push(Position { offset: file.position.offset - file.line.len() as u64, ..file.position });
            }
        }
        Ok(())
    }
}

impl Open {
    /// Reads what the file has gained. False if it was emptied, even if it has been filled again since.
    fn read(&mut self, search: &LogSearch) -> io::Result<bool> {
        let (length, start) = (self.file.metadata()?.len(), read_at(&self.file, 0, START_BYTES)?);
        if length < self.position.offset || !start.starts_with(&self.position.start) {
            return Ok(false);
        }
        self.position.start = start;
        while self.position.offset < length {
            let chunk = read_at(&self.file, self.position.offset, CHUNK_BYTES)?;
            if chunk.is_empty() {
                break;
            }
            self.position.offset += chunk.len() as u64;
            for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
                self.line.extend(piece);
                if piece.ends_with(b"\n") || self.line.len() >= CHUNK_BYTES {
                    self.end_line(search);
                }
            }
        }
        Ok(true)
    }

    fn end_line(&mut self, search: &LogSearch) {
        if !self.line.is_empty() {
            let line = std::mem::take(&mut self.line);
            // A server that does not append leaves a hole where the emptied file's lines were.
            let line = String::from_utf8_lossy(&line);
            search.read(&self.inode.to_string(), Timestamp::now(), line.trim_start_matches('\0'));
        }
    }
}

fn read_at(file: &File, offset: u64, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; most];
    let length = file.read_at(&mut bytes, offset)?;
    bytes.truncate(length);
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::base::Redactor;

    #[test]
    fn each_line_is_read_once_through_every_kind_of_rotation() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let append = |name: &str, line: &str| {
            writeln!(File::options().create(true).append(true).open(path(name)).unwrap(), "{line}").unwrap()
        };
        append("server.log", "yesterday");
        append("server.log.1", "last week");
        let search = LogSearch::new(&Default::default(), Redactor::new([].into_iter())).unwrap();
        let mut follower = Follower::at_end(&path("server.log")).unwrap();
        let mut poll = || follower.poll(&search, true).unwrap();

        append("server.log", "1 before a copy");
        fs::copy(path("server.log"), path("server.log.1")).unwrap();
        fs::write(path("server.log"), "2 in a file that was emptied and is longer than before\n").unwrap();
        poll();
        fs::rename(path("server.log"), path("server.log.2")).unwrap();
        append("server.log", "3 in a file that came and went between two polls");
        fs::rename(path("server.log"), path("server-2026-01-02.log")).unwrap();
        append("server.log", "4 in the new file");
        append("server-errors.log", "another log");
        poll();
        append("server.log.2", "5 from a server that still has the old file open");
        fs::copy(path("server.log"), path("server.log.3")).unwrap();
        poll();

        let text = search.finish().unwrap().text;
        let mut read: Vec<&str> = text.lines().map(|line| line.split(' ').nth(1).unwrap()).collect();
        read.sort_unstable();
        assert_eq!(read, ["1", "2", "3", "4", "5"]);
    }
}
