//! CEL over an application's JSON replies.

use std::{
    collections::{BTreeMap, HashMap},
    thread,
    time::Duration,
};

use cel::{Context, Program, Value};
use serde_json::Value as Json;
use tokio::{sync::oneshot, time::timeout};

use crate::{
    api::capture::Resolve,
    base::{Failure, Reason},
    evidence::text::count,
};

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Evaluates CEL for the reply of `path`, within the limit. The library cannot be interrupted, so past the limit the
/// whole capture must end, and the thread with it.
pub async fn bounded<T: Send + 'static>(
    path: &str,
    evaluate: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<Result<T, String>, Failure> {
    let (sender, answer) = oneshot::channel();
    // The library recurses once for each operator.
    let thread = thread::Builder::new().stack_size(64 << 20);
    thread.spawn(move || drop(sender.send(evaluate()))).expect("a thread can be started");
    let answer = timeout(TIME_LIMIT, answer).await.map_err(|_| {
        let advice = "Ask the API for fewer items, or do not nest `all`, `exists`, `filter` and `map`.";
        Failure::new(
            Reason::ExpressionTooCostly,
            format!("the CEL for {path} passed its limit of {TIME_LIMIT:?}. {advice}"),
        )
    })?;
    Ok(answer.unwrap_or_else(|_| Err("it uses a part of CEL that is not supported".into())))
}

/// Whether `expression` is true of `body`.
pub fn holds(expression: &str, body: &Json) -> Result<bool, String> {
    truth(expression, &compile(expression)?, &with_body(body))
}

/// The parameters from the first item of `body` that matches.
pub fn resolve(resolve: &Resolve, body: &Json) -> Result<BTreeMap<String, String>, String> {
    let (context, list) = (with_body(body), resolve.items.as_deref().unwrap_or("body"));
    let Value::List(items) = run(list, &compile(list)?, &context)? else {
        return Err(format!("{list} is not a list; name the list in `items`"));
    };
    let condition = resolve.condition.as_deref().unwrap_or("true");
    let (program, mut trouble) = (compile(condition)?, String::new());
    for item in items.iter() {
        let mut context = context.new_inner_scope();
        context.add_variable_from_value("item", item.clone());
        match truth(condition, &program, &context) {
            Ok(true) => {
                return resolve.params.iter().map(|(name, cel)| Ok((name.clone(), text(cel, &context)?))).collect();
            }
            Ok(false) => {}
            // An item that lacks a field is no match, and a later one may be.
            Err(error) => trouble = format!(" ({error})"),
        }
    }
    Err(format!("of {}, none satisfies {condition}{trouble}", count(items.len(), "item")))
}

fn with_body(body: &Json) -> Context<'static> {
    let mut context = Context::default();
    context.add_variable_from_value("body", from_json(body));
    context
}

/// The library's own conversion makes positive numbers unsigned, and `item.id + 1` would then be a type error.
fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => {
            let whole = number.as_i64().map(Value::Int).or(number.as_u64().map(Value::UInt));
            whole.unwrap_or(Value::Float(number.as_f64().unwrap_or(f64::NAN)))
        }
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(from_json).collect::<Vec<_>>().into(),
        Json::Object(fields) => {
            fields.iter().map(|(key, value)| (key.clone(), from_json(value))).collect::<HashMap<_, _>>().into()
        }
    }
}

fn compile(expression: &str) -> Result<Program, String> {
    Program::compile(expression).map_err(|error| format!("{expression} is not valid CEL: {error}"))
}

fn run(expression: &str, program: &Program, context: &Context) -> Result<Value, String> {
    program.execute(context).map_err(|error| format!("{expression} failed: {error}"))
}

fn truth(expression: &str, program: &Program, context: &Context) -> Result<bool, String> {
    match run(expression, program, context)? {
        Value::Bool(truth) => Ok(truth),
        _ => Err(format!("{expression} is neither true nor false")),
    }
}

fn text(expression: &str, context: &Context) -> Result<String, String> {
    match run(expression, &compile(expression)?, context)?.json() {
        Ok(Json::String(text)) => Ok(text),
        Ok(scalar @ (Json::Number(_) | Json::Bool(_))) => Ok(scalar.to_string()),
        _ => Err(format!("{expression} is neither text nor a number")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn overdue(condition: &str) -> Result<BTreeMap<String, String>, String> {
        let orders = json!({"items": [{"id": 1}, {"id": 2, "status": "paid", "total": 3}, {"id": 7, "status": "overdue", "total": 9.5}]});
        let params = [("id".into(), "item.id + 1".into())].into();
        resolve(
            &Resolve {
                items: Some("body.items".into()),
                condition: Some(condition.into()),
                params,
                ..Resolve::default()
            },
            &orders,
        )
    }

    #[test]
    fn the_first_matching_item_is_taken_whatever_the_others_lack() {
        assert_eq!(overdue("item.status == 'overdue' && item.total > 0").unwrap()["id"], "8");
    }

    #[test]
    fn a_mistyped_field_is_named_when_nothing_matches() {
        let message = overdue("item.state == 'overdue'").unwrap_err();
        assert!(
            message.starts_with("of 3 items, none satisfies") && message.contains("No such key: state"),
            "{message}"
        );
    }

    #[test]
    fn a_requirement_must_be_true_or_false() {
        assert_eq!(holds("size(body) > 0", &json!([])), Ok(false));
        assert_eq!(holds("size(body)", &json!([1])), Err("size(body) is neither true nor false".into()));
    }
}
