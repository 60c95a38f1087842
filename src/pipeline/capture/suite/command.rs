//! Runs one shard of the tests, and reads what their reporter left.

use std::{fs, path::Path};

use super::Share;
use crate::{
    api::capture::Suite,
    base::{Failure, Reason, Redactor, redact::hide_credentials},
    capture::{Setup, SuiteReport, TestEnding},
    evidence::{read_json, text::clip},
    pipeline::{
        Host,
        order::CaptureOrder,
        program::{Options, Running, with_last_words},
    },
};

/// Names the file with the plan. Without it, the npm package does nothing.
const PLAN_VARIABLE: &str = "SIGHTLINE_TESTS";
/// The reporter makes a file here as it begins, and fills it as it ends.
const REPORTS: &str = "reports";

/// Runs shard `number` of `count`, from 1, which writes into `folder`.
pub async fn run(
    order: &CaptureOrder,
    suite: &Suite,
    host: &Host,
    folder: &Path,
    (number, count): (u32, u32),
) -> Result<Share, Failure> {
    let spec = order.unique().fill_in(&order.spec);
    let program = &spec.tests.as_ref().unwrap_or(suite).program;
    let deadline = tokio::time::Instant::now() + spec.timeout.0;
    let setup = Setup::new(&spec, order.selection(), &host.sources, &host.progress)?.headed(order.request.headed);
    setup.await_health().await?;
    let (plan, reports) = (folder.join("plan.json"), folder.join(REPORTS));
    let json = serde_json::to_vec(&setup.suite_plan(suite, folder)?).expect("a plan has only text keys");
    fs::write(&plan, json).and_then(|()| fs::create_dir(&reports)).map_err(Failure::file(&plan))?;

    let url = spec.target.url.clone().unwrap_or_default();
    let mut variables = host.sources.variables(&program.env)?;
    variables.extend(["SIGHTLINE_URL", "PLAYWRIGHT_TEST_BASE_URL"].map(|name| (name.to_owned(), url.clone())));
    variables.push((PLAN_VARIABLE.into(), plan.display().to_string()));
    // Its HTML reporter would otherwise serve the report of a failure until it is stopped.
    variables.push(("PLAYWRIGHT_HTML_OPEN".into(), "never".into()));
    let shard = (count > 1).then(|| format!("{number}/{count}"));
    let mut command = program.command.clone();
    command.extend(shard.iter().map(|shard| format!("--shard={shard}")));
    command.extend(order.request.headed.then(|| "--headed".into()));

    host.progress.stage("Running the tests");
    let subject = shard.as_ref().map_or("the tests' command".into(), |shard| format!("shard {shard} of the tests"));
    let incomplete = |what: &str| Failure::new(Reason::TestsIncomplete, format!("{subject} {what}"));
    let started = Running::start(&command, &Options { variables, folder: None }, None);
    let mut running = Playwright(started.map_err(|cause| incomplete(&cause))?);
    let exit = tokio::time::timeout_at(deadline, running.0.wait()).await;
    running.0.interrupt();
    let redactor = Redactor::from(&host.sources);
    let clean = |text: &str| hide_credentials(redactor.clean(text));
    let output = clean(&running.0.stop().await);

    let Left { reports, has_begun, is_cut_short } = read(&reports)?;
    let error = reports.iter().flat_map(|report| &report.errors).next().map(|error| clip(&clean(error), 500));
    let ran = |report: &SuiteReport| report.shard.clone().filter(|shard| shard != "1/1");
    let is_missharded = reports.iter().any(|report| ran(report) != shard);
    let mut tests: Vec<_> = reports.into_iter().flat_map(|report| report.tests).collect();
    tests.iter_mut().for_each(|test| test.error = test.error.as_deref().map(|error| clip(&clean(error), 500)));
    let has_failed = tests.iter().any(|test| test.ending == TestEnding::Failed);
    let problem = match (exit, error) {
        (Err(_), _) => {
            let advice = "Raise `timeout` or `shards`.";
            Some(Failure::new(Reason::Timeout, format!("{subject} did not end within {}. {advice}", spec.timeout)))
        }
        (Ok(None), _) if !has_begun => Some(incomplete(
            "left no report. Add [\"sightline/reporter\"] to `reporter` in Playwright's configuration, and do not \
             replace that with --reporter.",
        )),
        (_, Some(error)) => Some(incomplete(&format!("went wrong: {error}"))),
        // Once tests have begun, the output quotes pages, with their masked text.
        (Ok(Some(how)), _) if !has_begun => Some(incomplete(&with_last_words(&how, &output))),
        (Ok(how), _) if is_cut_short => {
            Some(incomplete(&format!("{} before its reporter had finished.", how.as_deref().unwrap_or("ended"))))
        }
        _ if is_missharded && shard.is_none() => {
            Some(incomplete("ran only one shard. Take the shard out of it and its configuration, and set `shards`."))
        }
        _ if is_missharded => Some(incomplete(
            "did not pass --shard on to Playwright. End the command with `playwright test`, or an `npm run` with `--`.",
        )),
        (Ok(Some(how)), _) if !has_failed => Some(incomplete(&format!("{how}, though no test failed."))),
        _ => None,
    };
    Ok(Share { tests, problem, ..Share::default() })
}

/// Playwright starts its browsers and its `webServer` in groups of their own, and ends them only if it is interrupted.
struct Playwright(Running);

impl Drop for Playwright {
    fn drop(&mut self) {
        self.0.interrupt();
    }
}

#[derive(Default)]
struct Left {
    /// A command may run Playwright more than once.
    reports: Vec<SuiteReport>,
    has_begun: bool,
    is_cut_short: bool,
}

fn read(folder: &Path) -> Result<Left, Failure> {
    let entries = fs::read_dir(folder).map_err(Failure::file(folder))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut left = Left { has_begun: !paths.is_empty(), ..Left::default() };
    for path in paths {
        if path.metadata().is_ok_and(|file| file.len() == 0) {
            left.is_cut_short = true;
            continue;
        }
        left.reports.push(read_json(&path).map_err(|failure| {
            let advice = "The npm package must have the version of the program that runs it.";
            Failure::new(
                Reason::TestsIncomplete,
                format!("the tests' report is unreadable: {}. {advice}", failure.message),
            )
        })?);
    }
    Ok(left)
}
