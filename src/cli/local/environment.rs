//! `environment` on a laptop: the application's command, started for one run.

use std::{net::Ipv4Addr, time::Duration};

use tokio::net::TcpStream;

use crate::{
    api::{capture::Flow, change::Environment},
    cli::output,
    diagnose::Redactor,
    evidence::{
        Failure,
        change::{CleanupState, Ledger},
    },
    pipeline::{
        Host,
        change::{
            migrate::migrate,
            program::{self, Running, Transcript, Variables, with_last_words},
        },
    },
};

pub struct Application<'a> {
    spec: &'a Environment,
    redactor: Redactor,
    variables: Variables,
    running: Option<Running>,
    was_ready: bool,
    ledger: Ledger,
}

impl<'a> Application<'a> {
    pub fn new(spec: &'a Environment, host: &Host) -> Self {
        Self {
            spec,
            redactor: Redactor::of(&host.sources),
            variables: Vec::new(),
            running: None,
            was_ready: false,
            ledger: Ledger::default(),
        }
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.spec.port)
    }

    /// Migrates, starts the application and waits until it is ready. Returns what it prints from then on.
    pub async fn start(&mut self, host: &Host) -> Result<Transcript, Failure> {
        let Environment { program, port, containers, .. } = self.spec;
        if program.command.is_empty() {
            return Err(Failure::invalid(
                "`sightline run` starts environment.command, not an image. Add it, or start the application and give --url.",
            ));
        }
        // Whatever answers there would be reviewed in the application's place.
        if TcpStream::connect((Ipv4Addr::LOCALHOST, *port)).await.is_ok() {
            return Err(Failure::new(
                "PortInUse",
                format!("something already listens on port {port}. Stop it, or change environment.port."),
            ));
        }
        containers.iter().for_each(|container| {
            output::warning(&format!("the container {} starts only in a cluster; run it yourself", container.name))
        });
        self.variables = self.spec.variables().into_iter().chain(host.sources.variables(&program.env)?).collect();
        if let Some(spec) = &self.spec.migrate {
            host.progress.stage("Migrating");
            let record = |done: &_| self.ledger.migrations = Some(Clone::clone(done));
            migrate(spec, &self.variables, &self.redactor, self.spec.ready_timeout, record)
                .await
                .error
                .map_or(Ok(()), Err)?;
        }

        host.progress.stage("Starting the application");
        let (ready_url, timeout) = (format!("{}{}", self.url(), self.spec.ready_path), self.spec.ready_timeout);
        let started = Running::start(&program.command, &self.variables);
        let running = self
            .running
            .insert(started.map_err(|how| Failure::new("EnvironmentFailed", format!("the environment {how}")))?);
        self.ledger.created.push(format!("process {}", program.command[0]));
        let (reason, how) = tokio::select! {
            ready = tokio::time::timeout(timeout.0, answers(&ready_url)) => match ready {
                Ok(()) => {
                    self.was_ready = true;
                    running.output.take();
                    return Ok(running.output.clone());
                }
                Err(_) => ("EnvironmentNotReady", format!("{ready_url} did not answer well within {timeout}. Check port and readyPath, or raise readyTimeout")),
            },
            how = running.wait() => ("EnvironmentFailed", format!("the application {} before it was ready", how.as_deref().unwrap_or("exited"))),
        };
        Err(Failure::new(reason, with_last_words(&how, &self.redactor.clean(&running.stop().await))))
    }

    /// Puts `flows` into the ledger before they run, since an interrupted capture leaves no record of them.
    pub fn note_flows(&mut self, flows: &[Flow]) {
        self.ledger.flows_that_may_have_left_data = flows.iter().map(|flow| flow.name.clone()).collect();
    }

    /// Fails if the application has ended since it was ready.
    pub fn is_alive(&mut self) -> Result<(), Failure> {
        let Some(how) = self.running.as_mut().and_then(Running::ending) else { return Ok(()) };
        let message = format!("the application {how} during the capture. Run it by itself to see why.");
        Err(Failure::new("EnvironmentFailed", message))
    }

    /// Cleans up if that is confirmed, stops the application, and says what is left.
    pub async fn tear_down(mut self) -> Ledger {
        if let Some(cleanup) = self.spec.cleanup.as_ref().filter(|_| self.was_ready) {
            self.ledger.cleanup = CleanupState::NotConfirmed;
            if cleanup.confirm {
                self.variables.push(("SIGHTLINE_URL".into(), self.url()));
                let ended = program::run(&cleanup.command, &self.variables, self.spec.ready_timeout).await;
                self.ledger.cleanup_error =
                    ended.failure.map(|how| with_last_words(&format!("it {how}"), &self.redactor.clean(&ended.output)));
                self.ledger.cleanup =
                    if self.ledger.cleanup_error.is_some() { CleanupState::Failed } else { CleanupState::Succeeded };
            }
        }
        if let Some(mut running) = self.running.take() {
            running.stop().await;
            self.ledger.removed = self.ledger.created.clone();
            if TcpStream::connect((Ipv4Addr::LOCALHOST, self.spec.port)).await.is_ok() {
                self.ledger.left.push(format!("a process that left its group and listens on port {}", self.spec.port));
            }
        }
        self.ledger
    }
}

/// Returns once `url` passes what a readiness probe asks.
async fn answers(url: &str) {
    let client = reqwest::Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(Duration::from_secs(5));
    let client = client.build().expect("a client for plain HTTP needs nothing of the system");
    while !client.get(url).send().await.is_ok_and(|response| response.status().as_u16() < 400) {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}
