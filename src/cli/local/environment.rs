//! `environment` on a laptop: the application's command, started for one run.

use std::{net::Ipv4Addr, path::Path, time::Duration};

use tokio::net::TcpStream;

use super::worktree::Worktree;
use crate::{
    api::environment::{Environment, Migrate},
    base::{Failure, Reason, Redactor},
    cli::output,
    diagnose::LogSearch,
    pipeline::{
        Host,
        ledger::Traces,
        migrate::migrate,
        program::{self, Options, Running, with_last_words},
    },
};

pub struct Application<'a> {
    spec: &'a Environment,
    redactor: Redactor,
    options: Options,
    /// With its entry in the ledger.
    worktree: Option<(Worktree, String)>,
    running: Option<Running>,
    pub traces: Traces,
}

impl<'a> Application<'a> {
    pub fn new(spec: &'a Environment, host: &Host) -> Self {
        Self {
            spec,
            redactor: Redactor::from(&host.sources),
            options: Options::default(),
            worktree: None,
            running: None,
            traces: Traces::default(),
        }
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.spec.port)
    }

    /// Makes every command run in a clean checkout of the commit `head`.
    pub async fn check_out(&mut self, head: &str, owner: &str, host: &Host) -> Result<(), Failure> {
        host.progress.stage("Checking out the pull request");
        let worktree = Worktree::prepare(head, owner).await?;
        let name = worktree.name(head);
        self.traces.created.push(name.clone());
        self.options.folder = Some(worktree.folder.clone());
        self.worktree.insert((worktree, name)).0.check_out(head).await
    }

    /// Where the application has `path`, if not where the user does.
    pub fn own_path(&self, path: &Path) -> Option<std::path::PathBuf> {
        let (worktree, _) = self.worktree.as_ref()?;
        Some(worktree.folder.join(worktree.redirect(&path.to_string_lossy()))).filter(|own| own != path)
    }

    fn redirect(&self, text: &str) -> String {
        self.worktree.as_ref().map_or_else(|| text.to_owned(), |(worktree, _)| worktree.redirect(text))
    }

    fn command(&self, words: &[String]) -> Vec<String> {
        words.iter().map(|word| self.redirect(word)).collect()
    }

    /// Sets up, migrates, starts the application and waits until it is ready. `search` is given all that it prints.
    pub async fn start(&mut self, host: &Host, search: Option<LogSearch>) -> Result<(), Failure> {
        let Environment { program, port, containers, setup_command, .. } = self.spec;
        if program.command.is_empty() {
            return Err(Failure::invalid(
                "`sightline run` starts environment.command, not an image. Add it, or start the application and give --url.",
            ));
        }
        // Whatever answers there would be reviewed in the application's place.
        if TcpStream::connect((Ipv4Addr::LOCALHOST, *port)).await.is_ok() {
            return Err(Failure::new(
                Reason::PortInUse,
                format!("something already listens on port {port}. Stop it, or change environment.port."),
            ));
        }
        containers.iter().for_each(|container| {
            output::warning(&format!("the container {} starts only in a cluster; run it yourself", container.name))
        });
        let variables = self.spec.variables().into_iter().chain(host.sources.variables(&program.env)?);
        self.options.variables = variables.map(|(name, value)| (name, self.redirect(&value))).collect();
        if !setup_command.is_empty() {
            host.progress.stage("Setting up");
            let ended = program::run(&self.command(setup_command), &self.options, self.spec.ready_timeout).await;
            if let Some(how) = ended.failure {
                let message = with_last_words(&format!("setupCommand {how}"), &self.redactor.clean(&ended.output));
                return Err(Failure::new(Reason::EnvironmentFailed, message));
            }
        }
        self.boot(host, search).await.map_err(|mut failure| {
            let has_crashed = [Reason::EnvironmentFailed, Reason::MigrationFailed].contains(&failure.reason);
            if has_crashed && self.worktree.is_some() && setup_command.is_empty() {
                failure.message += ". A pull request's worktree has only committed files: install the rest with environment.setupCommand.";
            }
            failure
        })
    }

    async fn boot(&mut self, host: &Host, search: Option<LogSearch>) -> Result<(), Failure> {
        let program = &self.spec.program;
        if let Some(spec) = &self.spec.migrate {
            host.progress.stage("Migrating");
            let (status_command, apply_command) =
                (self.command(&spec.status_command), self.command(&spec.apply_command));
            let spec = &Migrate { status_command, apply_command, ..spec.clone() };
            let record = |done: &_| self.traces.migrations = Some(Clone::clone(done));
            migrate(spec, &self.options, &self.redactor, self.spec.ready_timeout, record)
                .await
                .error
                .map_or(Ok(()), Err)?;
        }

        host.progress.stage("Starting the application");
        let (ready_url, timeout) = (format!("{}{}", self.url(), self.spec.ready_path), self.spec.ready_timeout);
        let started = Running::start(&self.command(&program.command), &self.options, search);
        let running = self
            .running
            .insert(started.map_err(|how| Failure::new(Reason::EnvironmentFailed, format!("the environment {how}")))?);
        self.traces.created.push(format!("process {}", program.command[0]));
        let (reason, how) = tokio::select! {
            ready = tokio::time::timeout(timeout.0, answers(&ready_url)) => match ready {
                Ok(()) => return Ok(()),
                Err(_) => (Reason::EnvironmentNotReady, format!("{ready_url} did not answer well within {timeout}. Check port and readyPath, or raise readyTimeout")),
            },
            how = running.wait() => (Reason::EnvironmentFailed, format!("the application {} before it was ready", how.as_deref().unwrap_or("exited"))),
        };
        Err(Failure::new(reason, with_last_words(&how, &self.redactor.clean(&running.stop().await))))
    }

    /// How the application has ended, if it has.
    pub fn crash(&mut self) -> Option<Failure> {
        let how = self.running.as_mut()?.ending()?;
        let message = format!("the application {how} during the capture. Run it by itself to see why.");
        Some(Failure::new(Reason::EnvironmentFailed, message))
    }

    pub async fn clean_up(&mut self, host: &Host) -> Result<(), Failure> {
        let Some(cleanup) = &self.spec.cleanup else { return Ok(()) };
        host.progress.stage("Cleaning up");
        self.options.variables.push(("SIGHTLINE_URL".into(), self.url()));
        let ended = program::run(&self.command(&cleanup.command), &self.options, self.spec.ready_timeout).await;
        let said = |how| with_last_words(&format!("it {how}"), &self.redactor.clean(&ended.output));
        ended.failure.as_ref().map_or(Ok(()), |how| Err(Failure::new(Reason::ProgramFailed, said(how))))
    }

    /// Stops the application, removes its worktree, and notes what is left.
    pub async fn tear_down(&mut self, host: &Host) {
        host.progress.stage("Tearing down");
        if let Some(mut running) = self.running.take() {
            running.stop().await;
            if TcpStream::connect((Ipv4Addr::LOCALHOST, self.spec.port)).await.is_ok() {
                self.traces.left.push(format!("a process that left its group and listens on port {}", self.spec.port));
            }
        }
        if let Some((worktree, name)) = self.worktree.take()
            && !worktree.remove().await
        {
            self.traces.left.insert(0, name);
        }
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
