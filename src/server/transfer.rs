//! Moves objects between HTTP bodies and the store, a piece at a time.

use std::{ops::Range, time::Duration};

use axum::{
    body::{Body, BodyDataStream, HttpBody},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use futures::StreamExt;
use object_store::{GetOptions, GetResultPayload, ObjectStoreExt, WriteMultipart, path::Path as Key};
use sha2::{Digest, Sha256};
use tokio::{
    io::{AsyncReadExt, AsyncSeekExt},
    time::timeout,
};

use super::Refusal;
use crate::{
    base::Reason,
    store::{Store, unavailable},
};

const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const LONGEST_DRAIN: Duration = Duration::from_secs(10);
const SMALL: u64 = 64 << 10;
const DOWNLOAD_PIECE: usize = 64 << 10;

/// The object `key`, or `range` of it.
pub async fn download(store: &Store, key: &str, range: Option<Range<u64>>) -> Result<Response, Refusal> {
    let options = GetOptions { range: range.map(Into::into), ..Default::default() };
    let object = match store.objects()?.get_opts(&Key::from(key), options).await {
        Err(object_store::Error::NotFound { .. }) => return Err(Refusal::not_found("the file is not in the store")),
        object => object.map_err(unavailable)?,
    };
    let length = object.range.end - object.range.start;
    let body = match object.payload {
        // The library's own pieces are 8 KiB, each a trip to another thread.
        GetResultPayload::File(file, _) => {
            let mut file = tokio::fs::File::from_std(file);
            file.seek(std::io::SeekFrom::Start(object.range.start)).await.map_err(unavailable)?;
            Body::from_stream(tokio_util::io::ReaderStream::with_capacity(file.take(length), DOWNLOAD_PIECE))
        }
        GetResultPayload::Stream(stream) => Body::from_stream(stream),
    };
    Ok(([(header::CONTENT_LENGTH, length)], body).into_response())
}

/// A request's body, up to a limit.
pub struct Upload {
    pieces: BodyDataStream,
    /// The size that the request declares, or else the size so far.
    size: u64,
    received: u64,
    digest: Sha256,
}

impl Upload {
    pub fn new(body: Body) -> Self {
        let size = body.size_hint().lower();
        Self { pieces: body.into_data_stream(), size, received: 0, digest: Sha256::new() }
    }

    /// Whether the request says that it is small enough to need no turn.
    pub fn is_small(&self) -> bool {
        HttpBody::size_hint(&self.pieces).upper().is_some_and(|size| size <= SMALL)
    }

    pub fn received(&self) -> u64 {
        self.received
    }

    async fn next(&mut self, limit: u64) -> Result<Option<Bytes>, Refusal> {
        if self.size > limit {
            let message = format!("the upload is over the limit of {} KiB", limit >> 10);
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, Reason::UploadTooLarge, message));
        }
        let broken =
            || Refusal::new(StatusCode::REQUEST_TIMEOUT, Reason::UploadBroken, "the upload stopped before its end");
        let piece = timeout(LONGEST_SILENCE, self.pieces.next()).await.map_err(|_| broken())?;
        let Some(piece) = piece.transpose().map_err(|_| broken())? else { return Ok(None) };
        self.received += piece.len() as u64;
        self.size = self.size.max(self.received);
        self.digest.update(&piece);
        Ok(Some(piece))
    }

    pub async fn bytes(&mut self, limit: u64) -> Result<Bytes, Refusal> {
        let mut bytes = Vec::new();
        while let Some(piece) = self.next(limit).await? {
            bytes.extend_from_slice(&piece);
        }
        Ok(bytes.into())
    }

    /// Stores the body as `key`, which appears only if all of it arrives and its SHA-256 is `digest`.
    pub async fn store(&mut self, store: &Store, key: &str, limit: u64, digest: Option<&str>) -> Result<(), Refusal> {
        let part = store.part_size();
        let mut start = Vec::new();
        while self.received < part as u64 {
            let Some(piece) = self.next(limit).await? else {
                self.verify(digest)?;
                store.objects()?.put(&Key::from(key), start.into_iter().collect()).await.map_err(unavailable)?;
                return Ok(());
            };
            start.push(piece);
        }
        let upload = store.objects()?.put_multipart(&Key::from(key)).await.map_err(unavailable)?;
        let mut writer = WriteMultipart::new_with_chunk_size(upload, part);
        start.into_iter().for_each(|piece| writer.put(piece));
        let rest = async {
            loop {
                writer.wait_for_capacity(1).await.map_err(unavailable)?;
                let Some(piece) = self.next(limit).await? else { return self.verify(digest) };
                writer.put(piece);
            }
        };
        if let Err(refusal) = rest.await {
            writer.abort().await.ok();
            return Err(refusal);
        }
        writer.finish().await.map_err(unavailable)?;
        Ok(())
    }

    fn verify(&self, digest: Option<&str>) -> Result<(), Refusal> {
        let actual = hex::encode(self.digest.clone().finalize());
        match digest {
            Some(digest) if digest != actual => {
                let message = format!("the blob {digest} was sent with content whose SHA-256 is {actual}");
                Err(Refusal::new(StatusCode::BAD_REQUEST, Reason::DigestMismatch, message))
            }
            _ => Ok(()),
        }
    }
}

/// Closing a socket with unread data resets it, and the sender would never see why it was refused.
impl Drop for Upload {
    fn drop(&mut self) {
        let rest = std::mem::replace(&mut self.pieces, Body::empty().into_data_stream());
        tokio::spawn(timeout(LONGEST_DRAIN, rest.take_while(|piece| std::future::ready(piece.is_ok())).count()));
    }
}
