//! Takes the steps of a run in this process, in the order that the [`Sequence`] gives.

use std::path::Path;

use super::{Assignment, Laptop, NamedCapture, environment::Application, log_file::LogFile, stored, worktree};
use crate::{
    api::status::{Step, Steps},
    base::{Failure, Reason},
    cli::{interruptible, output},
    diagnose::{LogSearch, log_unavailable},
    pipeline::{
        Host,
        collect::{LOG_LAG, collect},
        ledger,
        order::ReviewOrder,
        pull_request::choose::{Choice, choose},
        sequence::{Event, Next, Sequence, State},
    },
    reviewers,
};

/// Leaves in `order` its snapshot, or why it has none, and the ledger of its environment.
pub async fn take_steps(laptop: &Laptop, order: &mut ReviewOrder, assignment: &Assignment<'_>, host: &Host) {
    let &Assignment { server_log, shared, stored, .. } = assignment;
    let (spec, reviewers) = (order.spec.clone(), order.request.reviewers.clone());
    let sequence = Sequence { spec: &spec, reviewers: &reviewers };
    let application = spec.environment.as_ref().map(|environment| Application::new(environment, host));
    let mut work =
        Work { laptop, order, host, server_log, shared, stored, application, search: None, files: Vec::new() };
    let mut state = State { steps: sequence.begin(), stopped: None };
    'steps: loop {
        let is_closing = state.steps.current.is_closing();
        let step = work.take(&mut state.steps);
        let outcome = if is_closing { step.await } else { interruptible(step).await };
        let crash = work.application.as_mut().filter(|_| state.steps.was_ready).and_then(Application::crash);
        let events = match outcome {
            Err(failure) if failure.reason == Reason::Interrupted => [None, Some(Event::Stopped(failure))],
            outcome => [crash.map(Event::Crashed), Some(outcome.map_or_else(Event::Failed, |()| Event::Done))],
        };
        for event in events.into_iter().flatten() {
            let transition = sequence.advance(&mut state, event);
            transition.warning.inspect(|warning| output::warning(&warning.to_string()));
            match transition.next {
                Next::Stay => {}
                Next::Step => continue 'steps,
                Next::Judge => break 'steps,
            }
        }
    }
    let context = &mut work.order.context;
    context.ledger = work.application.map(|application| ledger::of_run(&spec, &state.steps, application.traces));
    (context.stopped, context.crash) = (state.stopped, state.steps.crash);
}

/// What the steps of one run share.
struct Work<'a> {
    laptop: &'a Laptop,
    order: &'a mut ReviewOrder,
    host: &'a Host,
    server_log: Option<&'a Path>,
    shared: Option<&'a NamedCapture<'a>>,
    stored: bool,
    application: Option<Application<'a>>,
    search: Option<LogSearch>,
    files: Vec<LogFile>,
}

impl Work<'_> {
    async fn take(&mut self, steps: &mut Steps) -> Result<(), Failure> {
        let (order, host) = (&*self.order, self.host);
        match (steps.current, &mut self.application) {
            (Step::ChoosingFlows, _) => choose(order, host).await.map(|choice| steps.skipped_flows = choice.skipped),
            (Step::CheckingReviewers, _) => {
                reviewers::check(&order.spec.panel, &order.request.reviewers, &host.sources)
            }
            (Step::FollowingLogs, _) => self.follow_logs(),
            (Step::Provisioning, _) => self.provision().await,
            (Step::Capturing, _) => self.capture(&steps.skipped_flows).await,
            (Step::Collecting, _) => self.collect().await,
            (Step::CleaningUp, Some(application)) => application.clean_up(host).await,
            (Step::TearingDown, Some(application)) => {
                application.tear_down(host).await;
                Ok(())
            }
            (Step::CleaningUp | Step::TearingDown, None) => Ok(()),
        }
    }

    fn follow_logs(&mut self) -> Result<(), Failure> {
        let settings = self.order.spec.logs().filter(|_| self.application.is_some() || self.server_log.is_some());
        let redactor = || self.host.sources.log_redactor(self.order.spec.capture.as_ref());
        self.search = settings.map(|it| LogSearch::new(&it, redactor())).transpose()?;
        self.files
            .extend(self.server_log.zip(self.search.as_ref()).map(|(path, search)| LogFile::follow(path, search)));
        Ok(())
    }

    async fn provision(&mut self) -> Result<(), Failure> {
        let Some(application) = &mut self.application else { return Ok(()) };
        if let Some(head) = head_to_check_out(self.order).await {
            let store = std::path::absolute(&self.laptop.folder).map_err(Failure::file(&self.laptop.folder))?;
            application.check_out(head, &format!("{} {}", store.display(), self.order.scope), self.host).await?;
        }
        let own_log = self.server_log.and_then(|path| application.own_path(path));
        self.files.extend(own_log.zip(self.search.as_ref()).map(|(path, search)| LogFile::follow(&path, search)));
        application.start(self.host, self.search.clone()).await
    }

    async fn capture(&mut self, skipped: &[String]) -> Result<(), Failure> {
        let order = &mut *self.order;
        if let Some(shared) = self.shared.filter(|_| !self.stored) {
            order.snapshot = shared.fresh(self.laptop, &order.request, self.host).await?;
            return Ok(());
        }
        let Some(mut capture) = order.spec.capture.clone().filter(|_| !self.stored) else {
            order.snapshot = stored::snapshot_for(order, &self.laptop.store).await?;
            return Ok(());
        };
        Choice::skip(skipped, &mut capture);
        capture.target.url = self.application.as_ref().map(Application::url).or(capture.target.url);
        let reviews = [self.laptop.judge(&order.name, &order.spec).await?];
        let taken = self.laptop.capture(&order.scope, &order.name, &capture, &order.request, &reviews, self.host);
        order.snapshot = taken.await?.0;
        Ok(())
    }

    async fn collect(&mut self) -> Result<(), Failure> {
        if let Some(search) = &self.search {
            tokio::time::sleep(LOG_LAG).await;
            let found = self.files.drain(..).map(LogFile::finish).filter(|has_existed| *has_existed).count();
            if let Some(path) = self.server_log.filter(|_| found == 0) {
                search.fail(log_unavailable(format!("there is no file {}. Check --server-log.", path.display())));
            }
        }
        let log = self.search.take().map(LogSearch::finish);
        collect(self.order, self.host, log, self.application.is_some()).await.map(drop)
    }
}

/// A fixer that names no new commit has left its work in the working folder. That is reviewed in the commit's place if
/// it is built on the commit, and its pass is never posted.
async fn head_to_check_out(order: &ReviewOrder) -> Option<&str> {
    let head = &order.spec.pull_request.as_ref()?.head;
    let is_uncommitted = order.context.fix.as_ref().is_some_and(|fix| fix.head.is_none());
    (!is_uncommitted || !worktree::is_checked_out(head).await).then_some(head)
}
