//! The store as a worker pod reaches it: through the operator's artifact API.

use std::path::PathBuf;

use bytes::Bytes;

use super::{Entry, unavailable};
use crate::evidence::Failure;

#[derive(Clone, Debug)]
pub struct Remote {
    pub url: String,
    pub token_file: PathBuf,
}

impl Remote {
    pub fn new(url: &str, token_file: PathBuf) -> Result<Self, Failure> {
        Ok(Self { url: url.to_owned(), token_file })
    }

    pub(super) async fn get(&self, key: &str) -> Result<Option<Bytes>, Failure> {
        Err(unavailable(key))
    }

    pub(super) async fn exists(&self, key: &str) -> Result<bool, Failure> {
        Err(unavailable(key))
    }

    pub(super) async fn put(&self, key: &str, _bytes: Bytes, _only_if_absent: bool) -> Result<bool, Failure> {
        Err(unavailable(key))
    }

    pub(super) async fn delete(&self, key: &str) -> Result<(), Failure> {
        Err(unavailable(key))
    }

    pub(super) async fn list(&self, prefix: &str) -> Result<Vec<Entry>, Failure> {
        Err(unavailable(prefix))
    }
}
