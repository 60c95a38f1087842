//! The fields of a review that say when it runs and how long runs are kept.

use croner::parser::{CronParser, Seconds, Year};
use jiff::{Timestamp, tz::TimeZone};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Duration, schema::rule};
use crate::base::{Failure, Reason};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Recurrence {
    /// Start a run at set times.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    /// Other workloads whose rollouts start a run. Those behind a target Service in this namespace need no trigger.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub triggers: Vec<Trigger>,
    /// Start no run, and keep the last result. Edits, requests and rollouts are run once this is false again;
    /// scheduled times are skipped.
    #[serde(default)]
    pub suspend: bool,
    /// How many runs keep their screenshots and reports. The baseline and the scores are always kept.
    #[serde(default = "thirty")]
    #[schemars(range(min = 1, max = 10000))]
    pub keep_runs: u32,
}

impl Default for Recurrence {
    fn default() -> Self {
        Self { schedule: None, triggers: Vec::new(), suspend: false, keep_runs: thirty() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Schedule {
    /// As in a CronJob: five fields such as `0 6 * * 1-5`, a name such as `@daily`, or `@every 4h`.
    #[schemars(length(min = 1, max = 256), transform = rule(
        r"self.matches('^ *(@(yearly|annually|monthly|weekly|daily|midnight|hourly|every +[0-9hms]+)|[-0-9A-Za-z*?,/]+( +[-0-9A-Za-z*?,/]+){4}) *$')",
        "must be five fields such as '0 6 * * 1-5', a name such as @daily, or '@every 4h'; give the zone in timeZone"
    ))]
    pub cron: String,
    /// The time zone's IANA name, such as Europe/Berlin.
    #[serde(default = "utc")]
    #[schemars(length(min = 1, max = 64), pattern(r"^[-+_/A-Za-z0-9]+$"))]
    pub time_zone: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trigger {
    /// Run after this workload has rolled out a new pod template. Scaling starts no run.
    pub rollout: Rollout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rollout {
    /// Deployment, StatefulSet or DaemonSet.
    #[serde(default)]
    pub kind: WorkloadKind,
    /// The workload's name, in this namespace.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
    /// How long to wait for the rollout before the run fails with RolloutFailed.
    #[serde(default = "half_an_hour")]
    pub timeout: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub enum WorkloadKind {
    #[default]
    Deployment,
    StatefulSet,
    DaemonSet,
}

crate::display_as_serialized!(WorkloadKind);

impl Schedule {
    /// The first time in the schedule that is later than `time`.
    pub fn next_after(&self, time: Timestamp) -> Result<Timestamp, Failure> {
        let invalid =
            |problem: String| Failure::new(Reason::InvalidSchedule, format!("{problem}. Correct spec.schedule."));
        let zone = TimeZone::get(&self.time_zone)
            .map_err(|_| invalid(format!("{} is not the IANA name of a time zone", self.time_zone)))?;
        let time = Timestamp::from_second(time.as_second()).unwrap_or(time);
        let cron = self.cron.trim();
        if let Some(interval) = cron.strip_prefix("@every") {
            let interval: Duration = interval.trim().parse().map_err(invalid)?;
            let next = time.checked_add(interval.0).ok().filter(|next| *next > time);
            return next.ok_or_else(|| invalid(format!("{cron:?} is not a usable interval")));
        }
        let parser = CronParser::builder().seconds(Seconds::Disallowed).year(Year::Disallowed).sloppy_ranges(true);
        let pattern = parser.build().parse(if cron == "@midnight" { "@daily" } else { cron });
        let pattern = pattern.map_err(|error| invalid(format!("{cron:?} is not a cron schedule: {error}")))?;
        let next = pattern.find_next_occurrence(&time.to_zoned(zone), false);
        next.map(|next| next.timestamp()).map_err(|_| invalid(format!("{cron:?} names a day that never comes")))
    }
}

fn thirty() -> u32 {
    30
}

fn utc() -> String {
    "UTC".into()
}

pub fn half_an_hour() -> Duration {
    Duration::from_secs(1800)
}

#[cfg(test)]
mod tests {
    use super::Schedule;

    fn times(cron: &str, zone: &str, from: &str, count: usize) -> Vec<String> {
        let schedule = Schedule { cron: cron.into(), time_zone: zone.into() };
        let times = std::iter::successors(from.parse().ok(), |time| Some(schedule.next_after(*time).unwrap()));
        times.skip(1).take(count).map(|time| time.strftime("%m-%d %H:%M").to_string()).collect()
    }

    #[test]
    fn times_are_in_the_schedules_zone_and_skip_the_weekend() {
        assert_eq!(times("0 6 * * 1-5", "Europe/Berlin", "2026-12-25T04:59:59.5Z", 2), ["12-25 05:00", "12-28 05:00"]);
    }

    #[test]
    fn an_hour_that_repeats_or_is_skipped_runs_once() {
        let nightly = |from| times("30 2 * * *", "Europe/Berlin", from, 2);
        assert_eq!(nightly("2026-10-24T12:00:00Z"), ["10-25 00:30", "10-26 01:30"]);
        assert_eq!(nightly("2026-10-25T01:10:00Z")[0], "10-26 01:30");
        assert_eq!(nightly("2027-03-27T12:00:00Z"), ["03-28 01:00", "03-29 00:30"]);
    }

    #[test]
    fn every_form_that_a_cronjob_takes_is_understood() {
        for (cron, next) in [
            ("@midnight", "12-26 00:00"),
            ("@hourly", "12-25 13:00"),
            ("@every 1h30m", "12-25 13:30"),
            ("5/20 * * * *", "12-25 12:05"),
            ("0 0 ? jan MON", "01-04 00:00"),
            ("0 0 1 * sun", "12-27 00:00"),
        ] {
            assert_eq!(times(cron, "UTC", "2026-12-25T12:00:00Z", 1), [next], "{cron}");
        }
    }

    #[test]
    fn a_schedule_that_can_never_fire_is_named() {
        for (cron, zone, problem) in [
            ("61 * * * *", "UTC", "not a cron schedule"),
            ("0 0 30 2 *", "UTC", "never comes"),
            ("@every 0s", "UTC", "not a usable interval"),
            ("@daily", "Europe/Berln", "Europe/Berln"),
        ] {
            let failure = Schedule { cron: cron.into(), time_zone: zone.into() }.next_after(Default::default());
            assert!(failure.unwrap_err().message.contains(problem), "{cron}");
        }
    }
}
