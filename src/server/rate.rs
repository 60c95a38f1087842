//! A request rate for each caller, so that one caller's flood does not hold up the others.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use axum::http::StatusCode;

use super::Refusal;
use crate::base::Reason;

/// A caller who has been quiet may spend this much of its allowance at once.
const BURST: Duration = Duration::from_secs(5);

pub struct Rate {
    per_second: u32,
    /// When each caller's requests so far will have been paid for.
    paid_up: Mutex<HashMap<String, Instant>>,
}

impl Rate {
    pub fn per_second(per_second: u32) -> Self {
        Self { per_second, paid_up: Mutex::default() }
    }

    pub fn admit(&self, caller: &str) -> Result<(), Refusal> {
        self.admit_at(caller, Instant::now())
    }

    fn admit_at(&self, caller: &str, now: Instant) -> Result<(), Refusal> {
        let mut paid_up = self.paid_up.lock().unwrap_or_else(PoisonError::into_inner);
        if paid_up.len() == paid_up.capacity() {
            paid_up.retain(|_, until| *until > now);
        }
        let until = paid_up.entry(caller.to_owned()).or_insert(now);
        let next = now.max(*until) + Duration::from_secs(1) / self.per_second;
        if next > now + BURST {
            let message = format!("the limit is {} requests a second. Wait a moment.", self.per_second);
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, Reason::TooManyRequests, message));
        }
        *until = next;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_to_the_rate_and_other_callers_do_not_notice() {
        let (rate, start) = (Rate::per_second(10), Instant::now());
        let admitted = |caller, at| (0..1000).filter(|_| rate.admit_at(caller, at).is_ok()).count();
        assert_eq!(admitted("flood", start), 50);
        assert!(rate.admit_at("other", start).is_ok());
        assert_eq!(admitted("flood", start + Duration::from_secs(1)), 10);
    }
}
