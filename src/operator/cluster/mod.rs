//! Kubernetes' own objects: how they are watched, what they mean, and how a Job is built.

mod facts;
pub mod job;
pub mod job_facts;
pub mod leader;
mod moved_tag;
mod new_pods;
pub mod pod_trouble;
pub mod program;
pub mod resources;
pub mod service;
pub mod tie;
pub mod view;
pub mod workload;
