//! Signed links: the files of one run or one snapshot, for whoever has the link.

use std::{ops::Range, sync::Arc};

use axum::{
    Json, Router,
    extract::{Path, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::map_response,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use serde_json::Value;

use super::{App, Refusal, transfer::download};
use crate::{
    pipeline::conclude::Record,
    report,
    store::{Blob, Index, Scope},
};

/// Files come from pages and pods that are not trusted. Without `allow-same-origin` a document has an origin of its
/// own, so a report's script runs but can use neither the dashboard's cookie nor the network.
const POLICY: &str = "sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox; \
    default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src 'self' data: blob:; \
    media-src 'self' data: blob:; font-src data:; base-uri 'none'; form-action 'none'";

/// In place of a file's name: the review's score rows up to this run.
const HISTORY: &str = "-/history";

pub fn routes() -> Router<App> {
    Router::new().route("/artifacts/{*link}", get(serve)).layer(map_response(confine))
}

async fn confine(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The address is the credential.
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "private, no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// `NAMESPACE/OWNER/KIND/NUMBER/SIGNATURE/FILE`.
#[derive(Debug, PartialEq)]
struct Link<'a> {
    /// What is signed: all that comes before the signature.
    subject: &'a str,
    scope: Scope,
    is_run: bool,
    number: u32,
    signature: &'a str,
    file: &'a str,
}

impl<'a> Link<'a> {
    fn parse(link: &'a str) -> Option<Self> {
        let [_, _, kind @ ("runs" | "snapshots"), number, signature, file] =
            link.splitn(6, '/').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let subject = &link[..link.len() - signature.len() - file.len() - 2];
        let (scope, number) = (Scope::containing(link)?, number.parse().ok()?);
        Some(Self { subject, scope, is_run: kind == "runs", number, signature, file })
    }
}

async fn serve(State(app): State<App>, Path(link): Path<String>, headers: HeaderMap) -> Result<Response, Refusal> {
    let link = Link::parse(&link).filter(|link| app.signer.opens(link.subject, link.signature)).ok_or_else(|| {
        Refusal::forbidden(
            "this link is cut short, or is not signed for that run. Take one from the resource's status.artifacts.",
        )
    })?;
    app.transfer_rate.admit(link.subject)?;
    let index = index(&app, &link).await?;
    let is_for_a_person = headers.get(header::ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
    match link.file {
        "" if is_for_a_person && index.files.contains_key(report::HTML) => {
            Ok(Redirect::to(report::HTML).into_response())
        }
        "" => Ok(Json(index).into_response()),
        HISTORY if link.is_run => {
            let mut rows = app.store.history(&link.scope, usize::MAX).await?;
            rows.retain(|row| row.run.is_none_or(|run| run <= link.number));
            Ok(Json(rows).into_response())
        }
        name => {
            let blob = index.files.get(name).ok_or_else(|| Refusal::not_found(format!("there is no file {name:?}")))?;
            file(&app, &link.scope, name, blob, &headers).await
        }
    }
}

async fn index(app: &App, link: &Link<'_>) -> Result<Arc<Index<Value>>, Refusal> {
    let gone = || Refusal::not_found("this run has been pruned, or has not finished");
    let key = if link.is_run {
        let judgements = app.store.numbers(&link.scope, &format!("runs/{}", link.number)).await?;
        link.scope.judgement(link.number, *judgements.last().ok_or_else(gone)?)
    } else {
        link.scope.snapshot(link.number)
    };
    let read = async {
        let mut index: Index<Value> = app.store.get_json(&key).await?.ok_or_else(gone)?;
        // It holds the spec, and a link goes to people who may not read the resource.
        index.files.remove(Record::FILE);
        Ok(Arc::new(index))
    };
    app.indexes.get(key.clone(), read).await
}

async fn file(app: &App, scope: &Scope, name: &str, blob: &Blob, request: &HeaderMap) -> Result<Response, Refusal> {
    let tag = format!("\"{}\"", blob.digest);
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok((StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response());
    }
    let unchanged = request.get(header::IF_RANGE).is_none_or(|known| *known == tag);
    let range = request.get(header::RANGE).filter(|_| unchanged).and_then(|it| range(it.to_str().ok()?, blob.size));
    let body = download(&app.store, &scope.blob(&blob.digest), range.clone()).await?;
    let part = range.map(|it| [(header::CONTENT_RANGE, format!("bytes {}-{}/{}", it.start, it.end - 1, blob.size))]);
    let status = if part.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    let headers = [(header::CONTENT_TYPE, media_type(name)), (header::ETAG, &tag), (header::ACCEPT_RANGES, "bytes")];
    Ok((status, headers, part, body).into_response())
}

/// One range from a given byte, as a video player asks for. Any other form gets the whole file, which HTTP allows.
fn range(header: &str, size: u64) -> Option<Range<u64>> {
    let (first, last) = header.strip_prefix("bytes=")?.split_once('-')?;
    let end = if last.is_empty() { size } else { last.parse::<u64>().ok()?.saturating_add(1).min(size) };
    Some(first.parse().ok()?..end).filter(|range| !range.is_empty())
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "svg" => "image/svg+xml",
        "webm" => "video/webm",
        "zip" => "application/zip",
        "json" | "sarif" => "application/json",
        "xml" => "application/xml",
        "md" | "txt" | "log" | "csv" | "yaml" => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests;
