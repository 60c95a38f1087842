//! Runs the planners against a model of a cluster, with the real queue and the real ledger on a store in memory.
//!
//! `stories`, `releases`, `failures` and `changes` follow histories to known ends. `faults` draws histories at random.
//! In all of them, every status that is written must keep the `promises`.

mod changes;
mod commit_statuses;
mod failures;
mod faults;
mod promises;
mod releases;
mod stories;
mod user;
mod workers;
mod world;
