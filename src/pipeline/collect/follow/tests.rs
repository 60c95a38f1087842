use std::{collections::HashMap, sync::Mutex};

use axum::{Json, Router, extract::Query, http::StatusCode, routing::get};

use super::*;
use crate::base::{Reason, Redactor};

/// Follows a log whose connections bring these lines in turn, each named by its second. The last is repeated.
async fn followed(connections: &[&[u8]]) -> Result<String, Failure> {
    let line = |second: &u8| format!("2026-01-01T00:00:{second:02}Z line{second}\n");
    let bodies: Vec<String> = connections.iter().rev().map(|lines| lines.iter().map(line).collect()).collect();
    let last = bodies[0].lines().last().unwrap_or_default().to_owned();
    let bodies = std::sync::Arc::new(Mutex::new(bodies));
    let log = move |Query(query): Query<HashMap<String, String>>| async move {
        let mut bodies = bodies.lock().unwrap();
        match (query.contains_key("since"), bodies.len()) {
            (false, _) => (StatusCode::OK, last),
            (true, 1) => (StatusCode::OK, bodies[0].clone()),
            (true, _) => (StatusCode::OK, bodies.pop().unwrap()),
        }
    };
    let routes = Router::new().route(Remote::LOGS, get(Json(["web"]))).route(Remote::LOG, get(log));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let token = tempfile::NamedTempFile::new().unwrap();
    let operator = Remote::new(&format!("http://{}", listener.local_addr().unwrap()), token.path().into()).unwrap();
    tokio::spawn(axum::serve(listener, routes).into_future());

    let source = LogSource { labels: Default::default(), container: None, since: Timestamp::UNIX_EPOCH, own: true };
    let search = LogSearch::new(&Default::default(), Redactor::new([].into_iter()))?;
    follow(&operator, &source, &search, async { Ok(()) }).await?;
    Ok(search.finish()?.text.lines().map(|line| split(line).unwrap().1).collect::<Vec<_>>().join(" "))
}

#[tokio::test]
async fn a_log_is_read_to_its_end_and_each_line_once_however_often_the_connection_is_made() {
    assert_eq!(followed(&[&[1, 2], &[1, 2, 3], &[3, 4]]).await.unwrap(), "line1 line2 line3 line4");
}

#[tokio::test]
async fn a_log_that_was_rotated_between_two_connections_is_not_taken_for_a_whole_one() {
    assert_eq!(followed(&[&[1, 2], &[5, 6]]).await.unwrap_err().reason, Reason::ServerLogUnavailable);
}
