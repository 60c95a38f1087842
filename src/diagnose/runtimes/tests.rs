//! The files in `samples` are what real programs printed: Go's net/http, slog, Gin and chi, Tomcat and Logback,
//! PHP's built-in server and Monolog, and ASP.NET Core.

use include_dir::include_dir;
use jiff::Timestamp;
use proptest::prelude::*;
use regex::Regex;

use crate::diagnose::exceptions::{Exception, Scanner};

fn exceptions(log: &str, pattern: Option<&str>) -> Vec<Exception> {
    let mut scanner = Scanner::new(pattern.map(|pattern| Regex::new(pattern).unwrap()));
    let mut found: Vec<Exception> = log.lines().flat_map(|line| scanner.read(Timestamp::UNIX_EPOCH, line)).collect();
    found.extend(scanner.finish());
    found
}

fn found(log: &str, pattern: Option<&str>) -> Vec<String> {
    let brief = |one: Exception| {
        format!("{} | {} | {}", one.name(), one.headline, one.frames.first().map_or(0, |frame| frame.line))
    };
    exceptions(log, pattern).into_iter().map(brief).collect()
}

fn sample(name: &str) -> &'static str {
    static SAMPLES: include_dir::Dir = include_dir!("$CARGO_MANIFEST_DIR/src/diagnose/runtimes/samples");
    SAMPLES.get_file(format!("{name}.txt")).unwrap().contents_utf8().unwrap()
}

#[test]
fn what_real_servers_print_gives_the_root_cause_and_the_applications_own_line() {
    let go = ("runtime error: index out of range [0] with length 0", "/app/main.go:16");
    let java = ("java.lang.IndexOutOfBoundsException: Index 0 out of bounds", "com/example/shop/Cart.java:4");
    let php = (r"Shop\OutOfStock: none left", "/app/cart.php:5");
    let dotnet = ("System.InvalidOperationException: Sequence contains no elements", "/app/Cart.cs:4");
    let cases = [
        (go, "go-http go-crash go-recovered go-slog go-gin go-chi"),
        (java, "java-uncaught java-logback java-tomcat"),
        (php, "php-uncaught php-chained php-logged php-monolog php-monolog-line php-monolog-json"),
        (("Fatal error: Allowed memory size", "/app/index.php:12"), "php-memory"),
        (dotnet, "dotnet-kestrel dotnet-crash dotnet-json dotnet-one-line"),
        ((dotnet.0, ""), "dotnet-no-symbols"),
    ];
    for ((message, place), names) in cases {
        for name in names.split(' ') {
            let behind_prefix = sample(name).lines().map(|line| format!("web-1  | {line}\n")).collect::<String>();
            for mut all in [exceptions(sample(name), None), exceptions(&behind_prefix, None)] {
                // PHP's own server prints an uncaught exception twice.
                all.dedup_by(|a, b| (&a.headline, &a.frames) == (&b.headline, &b.frames));
                let [one] = &all[..] else { panic!("{name}: {all:#?}") };
                let at = one.frames.first().map(|frame| format!("{}:{}", frame.path, frame.line));
                assert!(one.headline.contains(message) && !one.is_warning, "{name}: {one:#?}");
                assert_eq!(at.unwrap_or_default(), place, "{name}");
                assert!(!one.text.contains("GET / 200"), "{name}: {}", one.text);
            }
        }
    }
}

#[test]
fn what_healthy_servers_print_has_no_exception() {
    for name in ["go-healthy", "java-healthy", "php-healthy", "dotnet-healthy"] {
        assert_eq!(found(sample(name), None), [""; 0], "{name}");
    }
}

#[test]
fn an_exception_that_is_logged_as_a_warning_is_known_for_one() {
    assert!(matches!(&exceptions(sample("java-warning"), None)[..], [one] if one.is_warning));
}

#[test]
fn a_harmless_trace_does_not_hide_the_exception_after_it() {
    for healthy in ["go-healthy", "java-healthy", "php-healthy", "dotnet-healthy"] {
        for broken in ["go-crash", "java-uncaught", "php-logged", "dotnet-crash"] {
            let log = [sample(healthy), sample(broken), sample(healthy)].concat();
            assert_eq!(found(&log, None), found(sample(broken), None), "{healthy} {broken}");
        }
    }
}

#[test]
fn each_exception_is_found_once_among_ordinary_lines() {
    let log = r#"GET /search?q=TypeError:+x 200
Internal Server Error: /save
Traceback (most recent call last):
  File "/app/a.py", line 1, in f
    g()
KeyError: 'price'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/app/a.py", line 3, in f
    raise Stock.DoesNotExist()
shop.DoesNotExist: none left
Traceback (most recent call last):
  File "/app/b.py", line 4, in f
ValueError: again
INFO handled ValidationError: title is empty
TypeError: x is not a function
    at save (/app/a.js:5:1)
(node:7) DeprecationWarning: old
    at f (/app/a.js:6:1)
{"level":50,"err":{"stack":"RangeError: big\n    at f (/app/a.js:7:1)"}}
NoMethodError (undefined method `x' for nil):

app/controllers/a.rb:8:in `show'
a.rb:9:in 'f': boom (RuntimeError)
	from a.rb:20:in '<main>'
GET / 200
  Order Load (0.2ms)  SELECT "orders".* FROM "orders"
  ↳ app/controllers/a.rb:7:in 'index'"#;
    assert_eq!(
        found(log, None),
        [
            "shop.DoesNotExist | shop.DoesNotExist: none left | 3",
            "ValueError | ValueError: again | 4",
            "TypeError | TypeError: x is not a function | 5",
            "RangeError | RangeError: big | 7",
            "NoMethodError | NoMethodError (undefined method `x' for nil): | 8",
            "RuntimeError | boom (RuntimeError) | 9",
        ]
    );
}

#[test]
fn a_trace_is_found_behind_a_prefix_or_in_quotes_and_a_harmless_one_is_not() {
    for log in [
        "web-1  | TypeError: x\nweb-1  |     at save (/app/a.js:3:9)",
        "[0] TypeError: x\n[0]     at save (/app/a.js:3:9)",
        "2026-12-26T09:00:00: TypeError: x\n2026-12-26T09:00:00:     at save (/app/a.js:3:9)",
        r#"error: Failed {"service":"shop","stack":"TypeError: x\n    at save (/app/a.js:3:9)"}"#,
        r#"level=error msg="failed" stack="TypeError: x\n    at save (/app/a.js:3:9)""#,
    ] {
        assert_eq!(found(log, None), ["TypeError | TypeError: x | 3"], "{log}");
    }
    let harmless = "Trace: here\n    at save (/app/a.js:3:9)\nActionController::RoutingError (No route matches):\n\
                    BrokenPipeError: [Errno 32] Broken pipe\n[warn] TimeoutError: retrying";
    assert_eq!(found(harmless, None), [""; 0]);
    assert_eq!(found("[FATAL] disk", Some(r"^\[FATAL")).len(), 1);
}

#[test]
fn a_pattern_of_the_users_replaces_the_default() {
    assert_eq!(found("TypeError: known\nFATAL disk is full\nok", Some("^FATAL")), ["FATAL | FATAL disk is full | 0"]);
}

/// An exception whose own innermost frame is at `line`, beneath a vendored one.
fn printed(language: usize, name: &str, line: u32) -> String {
    match language {
        0 => format!(
            "Traceback (most recent call last):\n  File \"/app/a.py\", line 1, in f\n    g()\n  File \"/app/b.py\", line {line}, in g\n    h()\n  \
             File \"/venv/c.py\", line 2, in h\n    raise x\n{name}: bad"
        ),
        1 => format!(
            "{name}: bad\n    at h (/app/node_modules/c.js:2:1)\n    at g (/app/b.js:{line}:1)\n    at /app/a.js:1:1"
        ),
        _ => {
            format!("/gems/c.rb:2:in 'h': bad ({name})\n\tfrom /app/b.rb:{line}:in 'g'\n\tfrom /app/a.rb:1:in 'f'")
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn each_exception_in_any_mix_of_languages_json_and_noise_is_found_once_at_its_line(
        events in prop::collection::vec((0..3_usize, "[A-Z][a-z]{2,6}Error", 3..9999_u32, any::<bool>(), "(GET /[a-z?=é]{0,12} 200\n){1,3}"), 0..6),
    ) {
        let entry = |(language, name, line, as_json, noise): &(usize, String, u32, bool, String)| {
            let trace = printed(*language, name, *line);
            let trace = if *as_json { serde_json::json!({"level": "error", "trace": trace}).to_string() } else { trace };
            format!("{noise}{trace}\n")
        };
        let all = found(&events.iter().map(entry).collect::<String>(), None);
        prop_assert_eq!(all.len(), events.len(), "{:?}", all);
        for (one, (_, name, line, ..)) in all.iter().zip(&events) {
            prop_assert!(one.starts_with(&format!("{name} |")) && one.ends_with(&format!("| {line}")), "{}", one);
        }
    }
}

#[test]
fn an_exception_that_a_record_holds_as_data_is_found() {
    let zap = r#"{"level":"error","msg":"save failed","error":"deadlock","stacktrace":"main.save\n\t/app/save.go:41"}"#;
    let structlog = r#"{"level":"error","exception":[{"exc_type":"KeyError","exc_value":"card","frames":[{"filename":"/app/a.py","lineno":3,"name":"save"}]}]}"#;
    assert_eq!(found(zap, None), ["Error | Error: save failed: deadlock | 41"]);
    assert_eq!(found(structlog, None), ["KeyError | KeyError: card | 3"]);
    assert!(found(&zap.replace(r#""level":"error""#, r#""level":"warn""#), None).is_empty());
}

#[test]
fn a_hang_up_and_an_unknown_address_are_no_exceptions_of_a_node_server() {
    for headline in ["BadRequestError: request aborted", "NotFoundException: Cannot GET /x"] {
        assert!(found(&format!("{headline}\n    at f (/app/node_modules/a/index.js:2:1)"), None).is_empty());
    }
}
