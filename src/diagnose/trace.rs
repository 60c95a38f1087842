//! The frames of a stack trace, and which of them are the application's own.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use super::runtimes::{self, fixed};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// A path or a URL, as the trace gives it.
    pub path: String,
    pub line: u32,
    pub column: Option<u32>,
    pub function: Option<String>,
    /// The line of source, which only Python prints.
    pub code: Option<String>,
}

/// Libraries, runtimes and bundlers' own code.
static VENDORED: LazyLock<Regex> = LazyLock::new(|| {
    fixed(concat!(
        r"(^|/)(node_modules|bower_components|site-packages|dist-packages|vendor|vendored|third_party|gems|\.?venv|\.pyenv|\.rbenv|\.yarn)/",
        r"|/lib(64)?/(python\d|ruby/|node_modules/)|^(node:|internal/|<|native$|eval at |[a-z]+-extension:)|webpack/(bootstrap|runtime)",
        // Go's modules and its standard library.
        r"|@v\d.*\.go$|(^|/(go[-.\d]*|golang|libexec|x64)/src/)",
        r"(bufio|bytes|context|crypto|database/sql|encoding|fmt|html|internal|io|log|math|net|os|reflect|regexp|runtime|slices|sort|strconv|strings|sync|text|time)/.*\.(go|s)$",
        // On the JVM only the package tells.
        r"|^(javax?|jakarta|jdk|sun|com/sun|kotlinx?|scala|groovy|clojure|reactor|ch/qos|com/(fasterxml|google|mysql|zaxxer)",
        r"|io/(ktor|micrometer|micronaut|netty|quarkus|undertow|vertx)",
        r"|org/(apache|eclipse|glassfish|h2|hibernate|jboss|mariadb|postgresql|springframework|sqlite|thymeleaf))/.*\.(java|kt|scala|groovy|clj)$",
    ))
});

impl Frame {
    pub(super) fn read(pattern: &Regex, line: &str) -> Option<Self> {
        Self::of(&pattern.captures(line)?)
    }

    /// From the groups `path` and `line`, and `column` and `function` where the pattern has them.
    pub(super) fn of(found: &Captures) -> Option<Self> {
        let part = |name| found.name(name).map(|part| part.as_str().trim().to_owned()).filter(|part| !part.is_empty());
        let column = part("column").and_then(|column| column.parse().ok());
        Some(Self {
            path: part("path")?,
            line: part("line")?.parse().ok()?,
            column,
            function: part("function"),
            code: None,
        })
    }

    fn is_vendored(&self) -> bool {
        VENDORED.is_match(&self.path.replace('\\', "/"))
    }

    /// The path's folders and name, less a URL's scheme, host and query.
    pub fn segments(&self) -> Vec<String> {
        let path = self.path.replace('\\', "/");
        let path = match path.split_once("://") {
            Some((_, rest)) => {
                let path = rest.split_once('/').map_or("", |(_host, path)| path);
                percent_encoding::percent_decode_str(path.split(['?', '#']).next().unwrap_or(path))
                    .decode_utf8_lossy()
                    .into_owned()
            }
            None => path,
        };
        path.split('/').filter(|part| !matches!(*part, "" | "." | "..")).map(str::to_owned).collect()
    }
}

/// The frames of a trace, the innermost first.
pub fn frames(trace: &str) -> Vec<Frame> {
    runtimes::ALL.iter().flat_map(|runtime| (runtime.frames)(trace)).collect()
}

/// Those of `frames` that may be the application's own. Endless recursion is cut short.
pub fn own(frames: impl IntoIterator<Item = Frame>) -> Vec<Frame> {
    frames.into_iter().filter(|frame| !frame.is_vendored()).take(50).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn innermost(trace: &str) -> Option<(String, u32)> {
        own(frames(trace)).first().map(|frame| (frame.segments().join("/"), frame.line))
    }

    #[test]
    fn the_innermost_frame_that_is_not_vendored_is_found_in_each_language() {
        let python = "Traceback (most recent call last):\n  File \"/app/shop/urls.py\", line 3, in outer\n    inner()\n  \
            File \"/app/shop/views.py\", line 12, in inner\n    loads(x)\n  File \"/usr/lib/python3.11/json/__init__.py\", line 346, in loads\n    \
            return d(s)\nValueError: bad";
        assert_eq!(innermost(python), Some(("app/shop/views.py".into(), 12)));
        assert_eq!(frames(python)[1].code.as_deref(), Some("loads(x)"));
        let cases = [
            (
                "TypeError: x\n    at f (/app/node_modules/a/i.js:1:2)\n    at async save (file:///app/src/my%20cart.js:7:3) {\n    at node:internal/x:1:1",
                "app/src/my cart.js",
                7,
            ),
            (
                "Error: x\n    at Array.map (<anonymous>)\n    at http://shop:8000/static/app.js?v=1:40:9",
                "static/app.js",
                40,
            ),
            ("save@http://shop/static/app.js:41:9\n@http://shop/:1:1", "static/app.js", 41),
            ("Error: x\n    at f (C:\\src\\my app (1)\\a.js:5:1)", "C:/src/my app (1)/a.js", 5),
            (
                "/gems/pg-1/lib/pg.rb:9:in 'exec': no (PG::Error)\n\tfrom /app/models/order.rb:22:in `save'",
                "app/models/order.rb",
                22,
            ),
            (
                "NoMethodError (undefined method):\n\n[5f2c] app/views/orders/show.html.erb:4\napp/c.rb:5:in `show'",
                "app/views/orders/show.html.erb",
                4,
            ),
        ];
        for (trace, path, line) in cases {
            assert_eq!(innermost(trace), Some((path.into(), line)), "{trace}");
        }
        assert_eq!(innermost("Error: x\n    at f (/app/node_modules/a/i.js:1:2)"), None);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_path_and_line_survives_being_printed_as_a_trace(folders in "(/[a-z_]{1,8}){1,4}", line in 1..100_000_u32, noise in "[a-zA-Z é:]{0,40}") {
            for (ending, trace) in [
                ("py", format!("{noise}\n  File \"{folders}.py\", line {line}, in f\n")),
                ("js", format!("{noise}\n    at f ({folders}.js:{line}:7)\n")),
                ("rb", format!("{noise}\n\tfrom {folders}.rb:{line}:in 'f'\n")),
            ] {
                let found: Vec<_> = frames(&trace).into_iter().map(|frame| (frame.path, frame.line)).collect();
                prop_assert_eq!(found, [(format!("{folders}.{ending}"), line)]);
            }
        }

        #[test]
        fn a_damaged_trace_yields_only_paths_that_it_holds(
            trace in r#"((  File "|    at |\tfrom |f@|", line |:in '|file://|\.rb|:7|:99999999999|%ff|[()/\\ é])[a-z]?){0,20}"#,
        ) {
            for frame in frames(&trace) {
                prop_assert!(trace.contains(&frame.path) && frame.segments().iter().all(|part| !part.is_empty()));
            }
        }
    }
}
