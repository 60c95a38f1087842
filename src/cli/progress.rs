//! Progress on standard error: a bar on a terminal, plain lines in a log.

use std::{sync::Mutex, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    base::{Progress, Update},
    evidence::text::one_line,
};

/// Shows updates until it is dropped.
pub struct Display {
    bar: ProgressBar,
    pub progress: Progress,
}

impl Display {
    pub fn start(name: &str) -> Self {
        let style = ProgressStyle::with_template("{spinner:.cyan} {prefix:.bold} {elapsed:.dim} {wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new_spinner().with_style(style).with_prefix(name.to_owned());
        bar.enable_steady_tick(Duration::from_millis(100));
        let (shown, last) = (bar.clone(), Mutex::new(String::new()));
        let progress = Progress::new(move |update| {
            let line = describe(&update);
            if !shown.is_hidden() {
                return shown.set_message(line);
            }
            let mut last = last.lock().expect("printing does not panic");
            if *last != line {
                super::output::aside(&format!("{}: {line}", shown.prefix()));
                *last = line;
            }
        });
        Self { bar, progress }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn describe(Update { stage, detail, done, total }: &Update) -> String {
    let count = if *total > 0 { format!("{done}/{total}") } else { String::new() };
    one_line(&format!("{stage} {count} {detail}"))
}
