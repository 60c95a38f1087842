//! Where a named review is: in a cluster, or in a store on this machine.

use std::path::{Path, PathBuf};

use futures::{StreamExt, TryStreamExt, stream};
use serde::de::IgnoredAny;

use super::{
    DEFAULT_STORE,
    cluster::{ClusterArgs, Kind, Links},
    local::Laptop,
    out_folder, output,
};
use crate::{
    base::{Failure, Reason},
    evidence::{Run, Snapshot, run, run::ScoreRow},
    store::{Blob, Files, Index, Scope, Store},
};

/// Shows that the caller may update the review: it holds the digest of the scores that are about to be sent.
const IMPORT_ANNOTATION: &str = "sightline.dev/import";

#[derive(Clone, clap::Args)]
pub struct Place {
    /// Use this store on this machine, as `sightline run` wrote it, and no cluster. By default, .sightline is used
    /// if it has the review and the cluster does not.
    #[arg(long, value_name = "DIR", conflicts_with_all = ["namespace", "context", "kubeconfig"])]
    pub store: Option<PathBuf>,
    #[command(flatten)]
    pub cluster: ClusterArgs,
}

/// Names one run of a review.
#[derive(Clone, clap::Args)]
pub struct RunName {
    /// The review.
    pub name: String,
    /// The run; by default the latest finished one.
    #[arg(long, value_name = "NUMBER")]
    pub run: Option<u32>,
}

/// The files of one run.
pub enum Artifacts {
    Stored { store: Store, scope: Scope, files: Files },
    Linked(Box<Links>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Read,
    Write,
}

impl Place {
    /// With no flag to say where, turns to the store that `sightline run` left here, if only that has the review.
    /// A cluster that cannot be asked may have it too, so then nothing is written here in its place.
    pub async fn locate(&mut self, name: Option<&str>, purpose: Purpose) {
        let folder = Path::new(DEFAULT_STORE);
        if self.store.is_some() || self.cluster.is_given() || !folder.is_dir() {
            return;
        }
        if let Some(name) = name
            && !matches!(async { Laptop::open(folder)?.find(name).await }.await, Ok(Some(_)))
        {
            return;
        }
        let in_cluster = async {
            let cluster = self.cluster.connect().await?;
            match name {
                Some(name) => cluster.find(name).await.map(drop),
                None => cluster.list(Kind::Review).await.map(drop),
            }
        };
        let Err(Failure { reason, .. }) = in_cluster.await else {
            return output::aside(&format!(
                "Using the cluster. For the runs on this machine, add --store {DEFAULT_STORE}."
            ));
        };
        if purpose == Purpose::Read || [Reason::NoCluster, Reason::NotInstalled, Reason::NotFound].contains(&reason) {
            if reason != Reason::NoCluster {
                output::aside(&format!("Using {DEFAULT_STORE}, and not the cluster ({reason})."));
            }
            self.store = Some(folder.into());
        }
    }

    /// The local store, if one was given. It must exist: reading never makes one.
    pub fn laptop(&self) -> Result<Option<Laptop>, Failure> {
        let open = |folder: &Path| folder.metadata().map_err(Failure::file(folder)).and_then(|_| Laptop::open(folder));
        self.store.as_deref().map(open).transpose()
    }

    pub async fn artifacts(&self, RunName { name, run }: &RunName, local_port: u16) -> Result<Artifacts, Failure> {
        let Some(laptop) = self.laptop()? else {
            let cluster = self.cluster.connect().await?;
            return Ok(Artifacts::Linked(cluster.links(&cluster.find(name).await?, *run, local_port).await?.into()));
        };
        let scope = laptop.scope(name).await?;
        let files = laptop.run(name, &scope, *run).await?.files;
        Ok(Artifacts::Stored { store: laptop.store, scope, files })
    }

    /// Every score row of the review `name`, the oldest first.
    pub async fn history(&self, name: &str) -> Result<Vec<ScoreRow>, Failure> {
        if let Some(laptop) = self.laptop()? {
            return laptop.store.history(&laptop.scope(name).await?, usize::MAX).await;
        }
        let cluster = self.cluster.connect().await?;
        cluster.links(&cluster.find(name).await?.needs_review()?, None, 0).await?.json("-/history").await
    }

    /// Adds earlier scores to the review's history. On this machine, that may come before its first run.
    pub async fn import_history(&self, name: &str, rows: &[ScoreRow]) -> Result<(), Failure> {
        if let Some(folder) = &self.store {
            let laptop = Laptop::open(folder)?;
            let scope = laptop.find(name).await?.unwrap_or_else(|| Laptop::review_scope(name));
            laptop.remember(name, &scope).await?;
            return laptop.store.import_history(&scope, rows).await;
        }
        let cluster = self.cluster.connect().await?;
        let review = cluster.find(name).await?.needs_review()?;
        let links = cluster.links(&review, None, 0).await?;
        let body = serde_json::to_vec(rows).expect("scores are plain data");
        cluster.annotate(&review, IMPORT_ANNOTATION, &Blob::of(&body).digest).await?;
        links
            .post(&format!("api/v1/namespaces/{}/reviews/{}/history", cluster.namespace, review.name()), body)
            .await
            .map(drop)
    }
}

impl Artifacts {
    pub async fn run(&self) -> Result<Run, Failure> {
        match self {
            Self::Stored { store, scope, files } => {
                Ok(store.file_json(scope, files, run::FILE).await?.unwrap_or_default())
            }
            Self::Linked(links) => links.json(run::FILE).await,
        }
    }

    /// Writes every file into `folder`, in place of an earlier run's, and says how many there are.
    pub async fn download(&self, folder: &Path) -> Result<usize, Failure> {
        match self {
            Self::Stored { store, scope, files } => out_folder::fill(folder, store, scope, files).await,
            Self::Linked(links) => {
                let files = links.json::<Index<IgnoredAny>>("").await?.files;
                out_folder::prepare(folder, &files)?;
                let fetch = async |name: &String| Snapshot::write_in(folder, name, &links.get(name).await?).await;
                stream::iter(files.keys())
                    .map(fetch)
                    .buffer_unordered(4)
                    .try_collect::<()>()
                    .await
                    .map(|()| files.len())
            }
        }
    }
}
