//! Follows a server's log file, as `tail -F` does.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::Duration,
};

use crate::{evidence::Failure, pipeline::change::program::Transcript};

/// A line's time is when it is seen, so this is how exactly it can be tied to a step.
const POLL: Duration = Duration::from_millis(10);

/// Records what is added to a file until it is dropped.
pub struct LogFile {
    pub lines: Transcript,
    _wanted: Arc<()>,
}

struct Tail {
    path: PathBuf,
    file: File,
    wanted: Weak<()>,
}

impl LogFile {
    pub fn follow(path: &Path) -> Result<Self, Failure> {
        let mut file = File::open(path).map_err(Failure::file(path))?;
        file.seek(SeekFrom::End(0)).map_err(Failure::file(path))?;
        let (lines, wanted) = (Transcript::default(), Arc::new(()));
        lines.record(Tail { path: path.to_owned(), file, wanted: Arc::downgrade(&wanted) });
        Ok(Self { lines, _wanted: wanted })
    }
}

impl Read for Tail {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.file.read(buffer)?;
            if read > 0 || self.wanted.strong_count() == 0 {
                return Ok(read);
            }
            let (open, position) = (self.file.metadata()?.ino(), self.file.stream_position()?);
            if self.path.metadata().is_ok_and(|now| now.ino() != open || now.len() < position) {
                self.file = File::open(&self.path)?;
            }
            std::thread::sleep(POLL);
        }
    }
}
