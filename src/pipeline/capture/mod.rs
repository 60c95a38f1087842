//! Takes a snapshot, or one shard's share of it.
//!
//! The first shard to arrive logs in and works out the tasks. Each shard then takes its share of the pages, and the last
//! to finish runs the flows and seals the snapshot. A pod that replaces a lost one goes on from what is in the store.

mod lanes;
mod reload;
mod seal;
mod suite;
mod worklist;

use std::{collections::BTreeSet, path::Path, time::Duration};

use futures::{TryStreamExt, stream};
use lanes::Lanes;
use worklist::{Done, Outline, Worklist};

use super::{Host, baseline::expected::Expected, order::CaptureOrder};
use crate::{
    api::capture::Routine,
    base::{Failure, Reason},
    capture::{Driver, Outcome, Prepared, Setup, Task, Unique},
    evidence::{Shot, manifest::PageFailure},
};

const POLL: Duration = Duration::from_millis(300);

/// Captures shard `index` of `count` into `folder` and the store. The last shard to finish seals the snapshot.
///
/// A capture that fails is a result too: it is sealed with its error, and this returns `Ok`.
pub async fn capture(order: &CaptureOrder, host: &Host, folder: &Path, index: u32, count: u32) -> Result<(), Failure> {
    let worklist = Worklist { order, store: &host.store, shard: index };
    if worklist.is_sealed().await? {
        return Ok(());
    }
    if let Some(tests) = &order.spec.tests {
        return suite::capture(worklist, tests, host, folder, count).await;
    }
    let shard = Shard { worklist, host, folder, count };
    let spec = order.unique().fill_in(&order.spec);
    let (mut driver, mut setup, mut prepared) = (None, None, Prepared::default());
    let work = async {
        let checked = Setup::new(&spec, order.selection(), &host.sources, &host.progress)?.headed(order.request.headed);
        let driver = driver.insert(Driver::spawn(&checked, folder).await?);
        shard.work(setup.insert(checked.with_viewports(driver).await?), driver, &mut prepared).await
    };
    let ending = tokio::time::timeout(order.spec.timeout.0, work).await;
    let is_over = match &ending {
        Ok(Ok(next)) => matches!(next, Next::Seal),
        Ok(Err(failure)) => !failure.is_transient(),
        Err(_) => true,
    };
    let note = match setup.zip(driver.as_ref()).filter(|_| is_over && prepared.may_have_changed_data) {
        Some((setup, driver)) => shard.clean_up(&setup, driver).await?,
        None => None,
    };
    if let Some(driver) = driver {
        driver.stop().await;
    }
    let stop = match ending {
        Ok(Ok(Next::LeaveToOthers)) => return Ok(()),
        Ok(Ok(Next::Seal)) => None,
        // The Job tries again, and by then the store may be back.
        Ok(Err(failure)) if failure.is_transient() => return Err(failure),
        Ok(Err(failure)) => Some(seal::Stop::Failed(failure, prepared.error_file, prepared.error_files)),
        Err(_) => Some(seal::Stop::TimedOut),
    };
    seal::seal(worklist, folder, stop, note).await
}

impl CaptureOrder {
    fn unique(&self) -> Unique {
        Unique::of(&format!("{} {} {}", self.scope, self.number, self.started_at))
    }

    /// The pages and flows to take; empty means all.
    fn selection(&self) -> &[String] {
        let (spec, asked) = (&self.spec, &self.request.pages);
        let names = spec.pages.iter().map(|page| &page.name).chain(spec.flows.iter().map(|flow| &flow.name));
        let is_all = spec.discover.is_none() && BTreeSet::from_iter(names) == asked.iter().collect();
        match () {
            () if asked.is_empty() => &spec.only,
            () if is_all => &[],
            () => asked,
        }
    }
}

enum Next {
    Seal,
    LeaveToOthers,
}

struct Shard<'a> {
    worklist: Worklist<'a>,
    host: &'a Host,
    folder: &'a Path,
    count: u32,
}

impl Shard<'_> {
    async fn work(&self, setup: &Setup<'_>, driver: &Driver, prepared: &mut Prepared) -> Result<Next, Failure> {
        if !self.agree_on_tasks(setup, driver, prepared).await? {
            return Ok(Next::LeaveToOthers);
        }
        let (flows, pages): (Vec<_>, Vec<_>) = prepared.tasks.iter().enumerate().partition(|(_, task)| task.is_flow());
        self.take_pages(driver, &pages).await?;

        // Flows may change data, so they wait until every shard has its pages.
        let finished = self.worklist.finished().await?;
        if !pages.iter().all(|(number, _)| finished.contains(number)) || !self.worklist.takes_turn("last").await? {
            return Ok(Next::LeaveToOthers);
        }
        for (done, &(number, task)) in flows.iter().enumerate().filter(|(_, (number, _))| !finished.contains(number)) {
            self.host.progress.step("Running flows", &task.stem, done, flows.len());
            let outcome =
                if self.worklist.claim_flow(number).await? { driver.capture(task).await? } else { interrupted(task) };
            self.keep(number, outcome, Vec::new()).await?;
        }
        Ok(Next::Seal)
    }

    /// Gives a note if the spec's `cleanup` failed.
    async fn clean_up(&self, setup: &Setup<'_>, driver: &Driver) -> Result<Option<String>, Failure> {
        if self.worklist.order.spec.cleanup.is_none() || !self.worklist.takes_turn("cleanup").await? {
            return Ok(None);
        }
        let late = |_| Some("The run's data may still be in the application: cleanup took over a minute.".into());
        Ok(tokio::time::timeout(Routine::CLEANUP_TIME.0, setup.clean_up(driver)).await.unwrap_or_else(late))
    }

    /// Prepares the capture, or takes over what another pod prepared. False if that pod has ended the capture.
    async fn agree_on_tasks(
        &self,
        setup: &Setup<'_>,
        driver: &Driver,
        prepared: &mut Prepared,
    ) -> Result<bool, Failure> {
        loop {
            if let Some(outline) = self.worklist.outline().await? {
                *prepared = driver.decrypt(&outline.encrypted).await?;
                return Ok(true);
            }
            if self.worklist.takes_turn("first").await? {
                setup.prepare(driver, prepared).await?;
                let outline = Outline::new(prepared, driver.start().await?.browser, driver.encrypt(prepared).await?);
                // A pod that was given up for lost may still be running; whichever wrote first holds.
                if self.worklist.publish(&outline).await? {
                    return Ok(true);
                }
            } else if self.worklist.is_sealed().await? {
                return Ok(false);
            }
            tokio::time::sleep(POLL).await;
        }
    }

    async fn take_pages(&self, driver: &Driver, pages: &[(usize, &Task)]) -> Result<(), Failure> {
        let finished = self.worklist.finished().await?;
        let mut mine: Vec<_> =
            pages.iter().copied().skip(self.worklist.shard as usize).step_by(self.count as usize).collect();
        let total = mine.len();
        mine.retain(|(number, _)| !finished.contains(number));
        mine.sort_by_key(|(_, task)| (&task.role, std::cmp::Reverse(task.viewport.width)));

        let (tabs, mut done) = (driver.start().await?.tabs, total - mine.len());
        let expected = Expected::read(self.worklist.order, &self.host.store).await?;
        self.host.progress.step("Capturing", "", done, total);
        let lanes = Lanes::new(mine, tabs);
        let take = |lane| {
            let (next, expected) = (lanes.next(lane), &expected);
            async move {
                let Some((number, task)) = next else { return Ok(None) };
                let mut outcome = driver.capture(task).await?;
                let reloads = reload::if_changed(driver, task, &mut outcome, expected, self.folder).await?;
                // It is kept while the tab goes on to its next page.
                let kept = async move { self.keep(number, outcome, reloads).await.map(|()| task.stem.clone()) };
                Ok::<_, Failure>(Some((kept, lane)))
            }
        };
        let taken: Vec<_> = (0..tabs).map(|lane| Box::pin(stream::try_unfold(lane, take))).collect();
        let mut kept = stream::select_all(taken).try_buffer_unordered(2 * tabs);
        while let Some(stem) = kept.try_next().await? {
            done += 1;
            self.host.progress.step("Capturing", &stem, done, total);
        }
        Ok(())
    }

    async fn keep(&self, number: usize, mut outcome: Outcome, reloads: Vec<Shot>) -> Result<(), Failure> {
        let files =
            self.host.store.upload(&self.worklist.order.scope, self.folder, std::mem::take(&mut outcome.files)).await?;
        self.worklist.finish(number, &Done { outcome, reloads, files }).await
    }
}

fn interrupted(task: &Task) -> Outcome {
    let message = "the flow was started by a worker that was then lost. It may have changed data, so it is not run \
                   again. Check the application's data, then start a new run.";
    let failure = PageFailure {
        page: task.page.clone(),
        visit: Some(task.stem.clone()),
        reason: Reason::FlowInterrupted,
        message: message.into(),
        file: None,
    };
    Outcome { failure: Some(failure), ..Outcome::default() }
}
