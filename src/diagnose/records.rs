//! JSON log records that hold an exception as data, written out as the trace that its runtime would print.

use serde_json::Value;

/// None for any other line.
pub fn as_trace(line: &str) -> Option<Vec<String>> {
    let is_candidate = line.starts_with('{') && (line.contains(r#""exc_type""#) || line.contains(r#""stacktrace""#));
    let record: Value = serde_json::from_str(line).ok().filter(|_| is_candidate)?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    (!["debug", "info", "warn", "warning"].contains(&text(&record["level"]).to_lowercase().as_str())).then_some(())?;

    // structlog lists the exception that was raised last first.
    if let Some(frames) = record["exception"][0]["frames"].as_array() {
        let raised = &record["exception"][0];
        let place = |at: &Value| format!("  File {}, line {}, in {}", at["filename"], at["lineno"], text(&at["name"]));
        let headline = format!("{}: {}", text(&raised["exc_type"]), text(&raised["exc_value"]));
        let start = "Traceback (most recent call last):".to_owned();
        return Some([start].into_iter().chain(frames.iter().map(place)).chain([headline]).collect());
    }
    // zap adds a stack to every error. That of a recovered panic says so itself.
    let stack = record["stacktrace"].as_str().filter(|stack| stack.contains(".go:") && !stack.contains("gopanic"))?;
    let message = [&record["msg"], &record["error"]].into_iter().filter_map(Value::as_str).collect::<Vec<_>>();
    let start = [format!("Error: {}", message.join(": ")), "goroutine 0 [logged]:".to_owned()];
    Some(start.into_iter().chain(stack.lines().map(String::from)).collect())
}
