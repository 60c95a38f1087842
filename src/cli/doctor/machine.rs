//! Whether this machine can do `sightline run`.

use std::{net::Ipv4Addr, path::Path};

use axum::{Router, response::Html};
use serde_json::json;
use tokio::net::TcpListener;

use crate::{
    base::{Failure, Progress, Reason},
    cli::local::Laptop,
    pipeline::scratch,
};

/// Captures a page of its own, which tries Node.js, the driver's packages and the browser together.
pub async fn browser() -> Result<String, Failure> {
    let no_port = |error| Failure::new(Reason::NoLoopback, format!("no port on loopback could be opened: {error}"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(no_port)?;
    let url = format!("http://{}", listener.local_addr().map_err(no_port)?);
    tokio::spawn(
        axum::serve(listener, Router::new().fallback(Html("<!doctype html><title>Sightline</title>It works.")))
            .into_future(),
    );
    let spec =
        json!({"target": {"url": url}, "viewports": [{"name": "small", "width": 400, "height": 300}], "evidence": []});
    let manifest =
        Laptop::capture_once(spec, Default::default(), scratch()?.path(), &Progress::default()).await?.manifest;
    manifest
        .failure()
        .map_or(Ok(format!("{} {} took a screenshot.", manifest.browser.name, manifest.browser.version)), Err)
}

/// The store is made on first use, so what must be writable is the nearest folder that exists.
pub fn storage(store: &Path) -> Result<String, Failure> {
    let absolute = std::path::absolute(store).map_err(Failure::file(store))?;
    let existing = absolute.ancestors().find(|folder| folder.exists()).unwrap_or(&absolute);
    let written =
        tempfile::tempfile_in(existing).and_then(|mut file| std::io::Write::write_all(&mut file, &[0; 1 << 16]));
    written.map(|()| format!("{} can be written.", store.display())).map_err(|error| {
        Failure::new(
            Reason::StoreUnavailable,
            format!("{} cannot be written: {error}. Free some space, or choose another --store.", existing.display()),
        )
    })
}
