//! The driver's process: numbered commands go in, and answers come back in any order.

use std::{
    collections::{BTreeMap, HashMap},
    os::unix::process::ExitStatusExt,
    path::{Path, PathBuf},
    process::Stdio,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command},
    sync::{self, oneshot},
};
use url::Url;

use super::{
    Setup, find_browser,
    install::driver_folder,
    plan::{CA_FILE, plan},
    protocol::{Device, Fetch, Link, Outcome, Phrase, Reply, Started, Task},
};
use crate::{
    base::{Failure, Reason, Redactor, Scratch, scratch},
    evidence::text::clip,
};

const SIGKILL: i32 = 9;

type Waiting = HashMap<u64, oneshot::Sender<Answer>>;

/// The driver ends, with its browser, when its stdin closes: on `stop`, on drop, or when this process dies.
pub struct Driver {
    child: sync::Mutex<Child>,
    stdin: sync::Mutex<ChildStdin>,
    next_id: AtomicU64,
    /// None once the driver has ended.
    waiting: Arc<Mutex<Option<Waiting>>>,
    last_words: Arc<OnceLock<String>>,
    redactor: Redactor,
    _scratch: Scratch,
}

#[derive(Deserialize)]
struct Answer {
    id: u64,
    #[serde(default)]
    output: Value,
    failure: Option<Failure>,
}

impl Driver {
    /// Starts a driver that writes its files into `folder`.
    pub async fn spawn(setup: &Setup<'_>, folder: &Path) -> Result<Self, Failure> {
        let scratch = scratch()?;
        let plan = plan(setup, find_browser(setup.spec, setup.headed)?, folder, scratch.path())?;
        let mut node = Command::new("node");
        node.arg(driver_folder(setup.progress).await?.join("src/main.js"));
        // Playwright's debug log would print what is typed.
        node.env_remove("DEBUG").env_remove("PWDEBUG");
        let trusted = trusted_certificates(setup)?;
        if !trusted.is_empty() {
            let file = scratch.path().join("ca.pem");
            std::fs::write(&file, trusted.join("\n")).map_err(Failure::file(&file))?;
            node.env("NODE_EXTRA_CA_CERTS", file);
        }
        let mut child =
            node.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(|error| {
                Failure::new(
                    Reason::DriverMissing,
                    format!("node could not be started: {error}. Install Node.js 20 or later."),
                )
            })?;
        let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };
        let driver = Self {
            child: child.into(),
            stdin: stdin.into(),
            next_id: AtomicU64::new(0),
            waiting: Arc::new(Mutex::new(Some(Waiting::new()))),
            last_words: Arc::default(),
            redactor: Redactor::of_any_length(plan.secrets.iter().cloned()),
            _scratch: scratch,
        };
        let (waiting, last_words) = (driver.waiting.clone(), driver.last_words.clone());
        tokio::spawn(async move {
            let ((), said) = tokio::join!(deliver(stdout, &waiting), first_complaints(stderr));
            last_words.get_or_init(|| said);
            waiting.lock().expect("no holder panics").take();
        });
        driver.send(&plan).await;
        Ok(driver)
    }

    /// Starts the browser.
    pub async fn start(&self) -> Result<Started, Failure> {
        self.call("start", ()).await
    }

    pub(super) async fn fetch(&self, role: Option<&str>, url: &Url, timeout: Duration) -> Result<Reply, Failure> {
        self.call("fetch", Fetch { role, url, timeout: timeout.as_millis() as u64 }).await
    }

    pub(super) async fn log_in(&self, task: &Task) -> Result<Outcome, Failure> {
        self.call("login", task).await
    }

    pub(super) async fn set_up(&self, task: &Task) -> Result<Outcome, Failure> {
        self.call("setup", task).await
    }

    pub(super) async fn clean_up(&self, task: &Task) -> Result<Outcome, Failure> {
        self.call("cleanup", task).await
    }

    pub(super) async fn devices(&self) -> Result<BTreeMap<String, Device>, Failure> {
        self.call("devices", ()).await
    }

    pub(super) async fn links(&self, task: &Task) -> Result<Vec<Link>, Failure> {
        self.call("links", task).await
    }

    /// Why each cannot work, if it cannot.
    pub(super) async fn try_out(&self, phrases: &[&Phrase]) -> Result<Vec<Option<String>>, Failure> {
        self.call("tryOut", phrases).await
    }

    pub async fn capture(&self, task: &Task) -> Result<Outcome, Failure> {
        self.call("capture", task).await
    }

    /// Encrypts `shared`, together with the state that the logins left.
    pub async fn encrypt(&self, shared: &impl Serialize) -> Result<String, Failure> {
        self.call("encrypt", shared).await
    }

    /// Takes on the logins in `encrypted`, and returns what was shared with them.
    pub async fn decrypt<T: DeserializeOwned>(&self, encrypted: &str) -> Result<T, Failure> {
        self.call("decrypt", encrypted).await
    }

    /// Ends the driver and waits until it has cleaned up.
    pub async fn stop(self) {
        drop(self.stdin);
        let mut child = self.child.into_inner();
        if tokio::time::timeout(Duration::from_secs(10), child.wait()).await.is_err() {
            child.kill().await.ok();
        }
    }

    /// For text that was not made by the driver, which redacts its own.
    pub fn redact(&self, text: &str) -> String {
        self.redactor.clean(text)
    }

    async fn call<T: DeserializeOwned>(&self, command: &str, input: impl Serialize) -> Result<T, Failure> {
        let (id, (sender, answer)) = (self.next_id.fetch_add(1, Ordering::Relaxed), oneshot::channel());
        // Once the driver has ended the sender is dropped, which ends the wait below.
        self.waiting.lock().expect("no holder panics").as_mut().map(move |waiting| waiting.insert(id, sender));
        self.send(&json!({"id": id, "command": command, "input": input})).await;
        let Ok(Answer { output, failure, .. }) = answer.await else { return Err(self.ended().await) };
        let unreadable = |error| {
            let advice = "If SIGHTLINE_DRIVER_DIR is set, it must hold this version's driver.";
            Failure::new(
                Reason::DriverFailed,
                self.redact(&format!("the answer to {command} is unreadable: {error}. {advice}")),
            )
        };
        failure.map_or_else(|| serde_json::from_value(output).map_err(unreadable), Err)
    }

    /// A driver that cannot be written to has ended, which the wait for its answer reports.
    async fn send(&self, message: &impl Serialize) {
        let line = serde_json::to_string(message).expect("messages have only text keys") + "\n";
        self.stdin.lock().await.write_all(line.as_bytes()).await.ok();
    }

    async fn ended(&self) -> Failure {
        // On some nodes a memory limit kills only the largest process, and the pod's status says nothing of it.
        let exit = self.child.lock().await.wait().await;
        if exit.is_ok_and(|exit| exit.signal() == Some(SIGKILL)) {
            let advice =
                "Raise the memory limit (the chart's jobs.captureResources), or spread the pages over more shards.";
            return Failure::new(
                Reason::OutOfMemory,
                format!("the browser driver was killed, as when memory runs out. {advice}"),
            );
        }
        let said = clip(&self.redact(self.last_words.get().map_or("", |said| said.trim())), 1000);
        let advice = "It needs Node.js 20 or later.";
        Failure::new(Reason::DriverFailed, format!("the browser driver ended early. {advice} {said}").trim_end())
    }
}

/// The certificates of the spec's own CA and of the installation's.
fn trusted_certificates(setup: &Setup) -> Result<Vec<String>, Failure> {
    let own = setup.spec.target.ca_from.as_ref().map(|from| ("target.caFrom", setup.sources.text(from)));
    let read = |file: PathBuf| (CA_FILE, std::fs::read_to_string(&file).map_err(Failure::file(&file)));
    let checked = own.into_iter().chain(std::env::var_os(CA_FILE).map(PathBuf::from).map(read)).map(|(source, pem)| {
        let no_pem = || Failure::invalid(format!("{source} does not hold a certificate in PEM form"));
        Some(pem?).filter(|pem| pem.contains("-----BEGIN CERTIFICATE-----")).ok_or_else(no_pem)
    });
    checked.collect()
}

async fn deliver(stdout: ChildStdout, waiting: &Mutex<Option<Waiting>>) {
    let mut lines = BufReader::new(stdout).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        let Ok(answer) = serde_json::from_str::<Answer>(&line) else { continue };
        if let Some(sender) = waiting.lock().expect("no holder panics").as_mut().and_then(|all| all.remove(&answer.id))
        {
            sender.send(answer).ok();
        }
    }
}

async fn first_complaints(stderr: ChildStderr) -> String {
    let (mut lines, mut said) = (BufReader::new(stderr).lines(), String::new());
    while let Ok(Some(line)) = lines.next_line().await {
        if said.len() < 4096 {
            said.extend([&line, "\n"]);
        }
    }
    said
}
