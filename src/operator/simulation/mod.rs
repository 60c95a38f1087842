//! Runs the planners against a model of a cluster, with the real queue and a real store in memory.
//!
//! `stories`, `releases`, `homes`, `failures`, `profiles` and `steps` follow histories to known ends. `faults` draws histories at random.
//! In all of them, every status that is written must keep the `promises`.

mod commit_statuses;
mod failures;
mod faults;
mod homes;
mod profiles;
mod promises;
mod releases;
mod steps;
mod stories;
mod user;
mod workers;
mod world;
