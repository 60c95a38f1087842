//! Every reason. A variant's name is the word that users see and store, so it must not change.
//!
//! An entry is a class, its reasons, their cause and what to do. `make generate` writes them to the troubleshooting page.

use super::{Class, Entry, Topic, UnknownWord};

macro_rules! reasons {
    ($($title:literal $introduction:literal { $($class:ident: $($name:ident),+ => $cause:literal $advice:literal;)+ })+) => {
        /// One UpperCamelCase word that names a failure.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Reason {
            $($($(#[doc = $cause] $name,)+)+)+
            Unknown(UnknownWord),
        }

        impl Reason {
            pub fn as_str(&self) -> &str {
                match self {
                    $($($(Self::$name => stringify!($name),)+)+)+
                    Self::Unknown(word) => &word.0,
                }
            }
        }

        pub static TOPICS: &[Topic] = &[$(Topic {
            title: $title,
            introduction: $introduction,
            entries: &[$(Entry { reasons: &[$(Reason::$name),+], class: Class::$class, cause: $cause, advice: $advice }),+],
        }),+];
    };
}

reasons! {
    "The pod cannot start"
    "These reasons show in the `Reconciling` condition at once. They end the run after the chart's \
     `limits.startTimeout` (3 minutes), or the capture's `timeout` if that is shorter." {
        Wait: ImagePullFailed =>
            "The image's name is wrong, or the registry refuses"
            "Check `image`, `browserImage` or `model.image`. `jobs.imagePullSecrets` must exist in the review's \
             namespace";
        Wait: Unschedulable =>
            "No node fits"
            "Add capacity, or change the resources, `nodeSelector` or `tolerations` under `jobs`. Raise \
             `limits.startTimeout` for a slow autoscaler";
        Wait: QuotaExceeded =>
            "A ResourceQuota refuses the Job or its pod"
            "Raise it, or change the resources under `jobs`. Finished Jobs count until `jobs.keepFinished` has \
             passed";
        Wait: AdmissionRefused =>
            "A policy, webhook or LimitRange refuses it, or its service account is missing"
            "The message quotes the API server. On OpenShift, set `jobs.podSecurityContext`";
        Wait: ContainerNotCreated =>
            "The node cannot set the container up"
            "Check `jobs.podSecurityContext` and `jobs.runtimeClassName` against the image";
        Wait: SecretMissing, ConfigMapMissing =>
            "The object or its key is not in the review's namespace"
            "Create it";
    }

    "The pod ends early"
    "A Job that is deleted during a run is created again, within the same deadline." {
        Stop: OutOfMemory =>
            "It exceeded its memory limit, and is not retried"
            "Raise `jobs.captureResources` or `jobs.reviewResources`, or use more `shards`";
        Stop: Timeout =>
            "A capture exceeded its `timeout` (10 minutes), or judging exceeded 30 minutes (2 hours with a model)"
            "Raise `timeout`, use more `shards`, or give the Jobs more CPU";
        Stop: Evicted =>
            "Its pods kept being removed from their nodes"
            "See the node's pressure, and raise the requests under `jobs`";
        Stop: WorkerFailed =>
            "It crashed, and so did its replacements"
            "Read its log";
        Stop: BrowserMissing, BrowserFailed, DriverMissing, DriverFailed =>
            "The browser or Node.js is absent, or crashed"
            "`sightline doctor` on a laptop; in a cluster, check `browserImage` and the memory limit";
        Stop: ResultMissing =>
            "Its Job succeeded and stored nothing"
            "Use images of the operator's version";
        Stop: SecretChanged =>
            "A Secret changed during the capture"
            "Start a new run";
        Stop: Superseded =>
            "The run's inputs changed, or another request replaced it"
            "Follow the run that took its place";
        Stop: InternalError =>
            "Sightline has a fault"
            "Report it, with the message";
    }

    "The application"
    "If only one page fails, the others are still captured, and `failures` in `manifest.json` names the page." {
        Stop: TargetUnreachable =>
            "It did not answer within `target.readyTimeout`"
            "Check the URL and `healthPath`, and that NetworkPolicies admit pods labelled \
             `app.kubernetes.io/name=sightline-worker`";
        Stop: CertificateInvalid =>
            "Its certificate has expired, is for another name, or comes from an unknown authority"
            "Renew it, or [trust it](capture-logins.md#certificates) with `caFrom` or `certificateName`";
        Stop: LoginRequired, LoginFailed, LoginExpired =>
            "A page led to a login, or the login did not work or last"
            "Check `logins`. The report shows what the browser saw";
        Stop: LeftSite, Redirected, StillLoading, PageTooLarge =>
            "A page led elsewhere, never got its content, or is too large to inspect"
            "If that is intended, add the line that the message gives. See [what a page must prove](proof.md)";
        Stop: NavigationFailed, PageTimeout =>
            "A page did not load within its `timeout`"
            "Check its `path`, or raise `timeout`";
        Stop: WaitTimeout, ElementMissing, InvalidSelector =>
            "`waitFor` or `element` did not show, or a selector is invalid"
            "Correct the selector";
        Stop: PageHung, PageCrashed =>
            "A script never ended, or the tab died"
            "Check the page against the [limits](capture.md#limits)";
        Stop: BrowserError, RequestFailed =>
            "The browser could not carry out an action or a request"
            "The message quotes the error. Check the page or the address that it names";
        Stop: FlowInterrupted =>
            "The pod was lost during a flow, and flows are never retried"
            "Start a new run";
        Stop: TargetUnhealthy, RequirementNotMet =>
            "`healthPath` or `requires` was not satisfied in time"
            "Check the application and its test data";
        Stop: InstanceNotFound, ApiFailed, ExpressionTooCostly, DiscoveryFailed =>
            "`resolve`, `api` or `discover` did not get a usable answer"
            "Check their paths and expressions";
        Stop: SetupFailed =>
            "A step of `setup` could not be done"
            "Check the step that the message names, and the role's rights";
        Stop: TestFailed, TestsIncomplete, DuplicateShot =>
            "One of [your Playwright tests](playwright.md) failed, their command did not run them all, or two calls \
             have one name"
            "Run the command yourself to see its whole output";
        Stop: StubUnused =>
            "No request matched a stub, or its `patch` did not fit the reply"
            "Correct its `url` or its `patch`, or mark it `optional`";
        Stop: NothingCaptured =>
            "The snapshot has no shots"
            "Check the pages and flows that were selected";
        Stop: RolloutFailed =>
            "A workload behind the target or in `triggers` did not finish rolling out, or one in `triggers` is \
             missing"
            "See `kubectl rollout status`. A rollout that finishes later is still reviewed";
        Stop: GateFailed =>
            "The run has a verdict, and it is `fail`"
            "Read the report";
    }

    "The spec"
    "" {
        Stop: InvalidInput =>
            "The spec or the `sightline.dev/run` annotation cannot be used"
            "`sightline validate FILE` names the line";
        Stop: InvalidSchedule =>
            "The cron expression or the time zone does not exist. The review is not Ready, though other runs still start"
            "Correct `schedule`";
        Wait: CaptureNotFound =>
            "`captureRef` names no VisualCapture"
            "In a cluster, create it; the review then runs by itself. On a laptop, add its file";
        Wait: ProfileNotFound =>
            "`profiles` names a profile that does not exist"
            "In a cluster, create it; the review then runs by itself. On a laptop, add its file";
        Stop: BaselineMissing =>
            "`baseline.review` has no baseline or does not lend it here, the store has lost this review's, or it is an earlier namespace's"
            "Let that review finish a run, restore the store, or have it [handed over](operating.md#restoring). To start \
             again, run once with `compareTo: None`";
        Stop: Suspended =>
            "`suspend` is true, so no run starts"
            "Set it to false";
        Stop: HistoryChanged, HistoryKeyShared =>
            "The review now uses another history, or does not run because another review has its `historyKey`"
            "Check `historyKey`";
        Stop: HistoryWithheld =>
            "An earlier namespace of the same name left a history for this review"
            "After a restore, have it [handed over](operating.md#restoring)";
        Stop: NotApprovable, ApprovalRefused =>
            "The run has no verdict, is pruned, or had not finished; or a named shot failed its proof. It shows in \
             `status.approval`"
            "Approve another run, with a new value of the annotation";
        Stop: ApprovalPending, ApprovalConflict =>
            "Another approval is being recorded"
            "Approve again when it is done";
        Stop: NotificationFailed =>
            "A webhook kept failing. It shows in the `Notified` condition, and the verdict stands"
            "See [notifications](notifications.md)";
    }

    "Model reviewers"
    "See [reviewers](reviewers.md) for the settings, and for which requests are repeated." {
        Stop: InvalidPersona, UnknownReviewer, ReviewerHasNoPages =>
            "A reviewer cannot be used, or has nothing to look at"
            "Correct the reviewer that the message names";
        Stop: SourceUnavailable =>
            "The application's source could not be fetched or read"
            "Check `source`. In a cluster it needs `git`, and a `model.image` must have the program git";
        Stop: ModelUnauthorized, ModelSpendLimit =>
            "The provider refuses the key, or the account has reached its limit"
            "Check `model.apiKeyFrom` and the account";
        Stop: ModelUnreachable, ModelNotFound, ModelRejectedRequest, ModelProtocolError, ModelReplyTooLarge,
        ModelCommandFailed =>
            "The model cannot be reached, or its server or program does not answer as expected"
            "Check `model.name`, and `model.url` or `model.command`";
        Stop: ModelRateLimited, ModelUnavailable, ModelTimeout =>
            "The model is busy or slow"
            "Lower `model.concurrency`, or run again later";
        Stop: ModelRequestTooLarge, ModelContextTooSmall, TokenBudgetExceeded =>
            "A request or the whole run needs more tokens than it may use"
            "Change the limit that the message names";
        Stop: ModelRefused, ModelCutOff, ModelReplyInvalid =>
            "The model gave no usable answer"
            "Follow the message, or try a more capable model";
    }

    "Pull requests"
    "See [pull requests](pull-requests.md) for the settings." {
        Stop: CheckoutFailed =>
            "The pull request's head could not be checked out"
            "Run Sightline in a clone of the repository, and check its remote `origin`";
        Stop: EnvironmentFailed, EnvironmentNotReady, PortInUse =>
            "The environment did not start, or it ended early"
            "Check its `command`, `port` and `readyPath`";
        Stop: MigrationFailed, DestructiveMigration =>
            "A migration failed, or it would destroy data"
            "Correct the migration that the message shows";
        Stop: ProgramFailed, CleanupFailed =>
            "One of your own programs ended with an error"
            "Read its log";
        Stop: ServerLogUnavailable, ServerLogTooLong =>
            "The application's log could not be read whole"
            "Follow the message, then start a new run";
        Stop: FlowsNotChosen =>
            "The flows that the change touches could not be chosen, so every flow runs"
            "Fix the cause in the message";
        Stop: GitHubTokenInvalid, GitHubForbidden, PullRequestNotFound =>
            "GitHub, Gitea or Forgejo refuses the token, or does not show it the pull request"
            "Check `repository`, `number`, `apiUrl` and the token's permissions";
        Stop: GitHubUnavailable, GitHubRateLimited =>
            "The forge did not answer, or the token's rate limit is reached"
            "Check `pullRequest.apiUrl`, and start a new run later";
        Stop: PendingReviewExists =>
            "The token's owner has a pending review of their own"
            "Submit or discard it, then start a new run";
        Stop: GitHubRejected, GitHubListTooLong =>
            "The forge refused the review, or lists more than Sightline reads"
            "The message says which limit or rule applies";
        Stop: HeadMoved, PartialRun, FixNotPushed =>
            "The run does not cover the whole of the pull request's head, so it cannot pass it"
            "Push any fix, and start a whole run of the head";
        Stop: Escalated, DeeperCause, FixerFailed, ReviewFailed, NewBlockingIssue, NothingFixed, IterationsUsedUp =>
            "The fixer failed, or the loop of fixes stopped and needs a person"
            "Read the report, and fix what remains";
    }

    "The store"
    "" {
        Retry: StoreUnavailable =>
            "The volume is full, the bucket is out of reach, or pods cannot reach the operator"
            "Grow the volume or lower `keepRuns`; check the bucket's settings; admit the workers to the operator's \
             port 8080";
        Stop: StoreCorrupt =>
            "A stored file was changed or removed"
            "Start a new run, and [check the store](operating.md#checking-the-store)";
        Stop: StoreFull =>
            "The namespace has reached its bound in the store"
            "Lower `keepRuns`, delete reviews, or raise `storage.namespaceMiB`";
        Stop: SnapshotMissing =>
            "The shared capture was deleted during the run"
            "Start a new run";
        Stop: OrderMissing, StoreRefused, StageSealed, AlreadyExists =>
            "A worker asked for something outside its stage, or its stage had already ended"
            "Start a new run if this one has no verdict";
        Stop: UploadTooLarge, UploadBroken, DigestMismatch =>
            "A file was too large to store, or did not arrive whole"
            "Capture less, or check the network between the pods and the operator";
        Stop: FileError, InvalidArtifact, InvalidImage, ImageTooLarge =>
            "A file cannot be read, written or used"
            "Check the file that the message names";
    }

    "Commands and the HTTP API"
    "" {
        Stop: NoCluster, NotInstalled, OperatorUnavailable, ForwardFailed =>
            "The command cannot find the cluster or reach the operator"
            "Run `sightline doctor`";
        Wait: ClusterUnreachable =>
            "The Kubernetes API did not answer the command"
            "Check that `kubectl version` reaches the cluster";
        Stop: KubernetesUnavailable, LeaseUnavailable =>
            "The operator cannot use the Kubernetes API"
            "Check the API server and the operator's Role";
        Stop: Unauthenticated, Forbidden, WorkloadUnreadable =>
            "The token is not accepted, or it lacks a permission"
            "Check the token and its RBAC";
        Stop: NotFound, NoRun =>
            "The resource, run or issue does not exist"
            "Check the name, or start a run first";
        Stop: Deleted =>
            "The resource was deleted while the command waited for it"
            "Create it again";
        Stop: Undecodable =>
            "The command cannot read the resource"
            "Use a `sightline` that is as new as the operator";
        Stop: Outdated =>
            "The last verdict may not be about what is deployed"
            "Start a new run. See [gates](gitops.md#any-ci-system)";
        Stop: NotPassed, NotFinished, NotFailed =>
            "A Flagger webhook was answered with no"
            "See the review's status";
        Stop: TooManyRequests, Conflict =>
            "There were too many requests, or the resource changed meanwhile"
            "Try again";
        Stop: ListenFailed, NoLoopback =>
            "A port could not be opened"
            "Free the port, or choose another";
        Stop: CaptureIncomplete =>
            "`sightline calibrate` could not capture its own pages"
            "Run `sightline doctor`";
        Stop: Interrupted =>
            "A signal stopped the command"
            "Run it again";
    }
}
