//! Keeps a run within `maxTokensPerRun`.

use tokio::sync::watch;

use crate::base::{Failure, Reason};

/// What a reply is taken to need when a run is planned, and the least room with which a request is sent.
const USUAL_REPLY: u32 = 1000;

#[derive(Clone, Copy, Default)]
struct Account {
    spent: u64,
    /// The most that the requests under way can come to.
    held: u64,
}

pub struct Budget {
    limit: Option<u64>,
    max_reply: u32,
    account: watch::Sender<Account>,
}

/// Tokens that are set aside for one request until this is dropped.
pub struct Hold<'a> {
    budget: &'a Budget,
    tokens: u64,
    /// The longest reply that they allow.
    pub max_reply: u32,
}

impl Budget {
    pub fn new(limit: Option<u64>, max_reply: u32) -> Self {
        Self { limit, max_reply, account: watch::Sender::default() }
    }

    pub fn spent(&self) -> u64 {
        self.account.borrow().spent
    }

    pub fn spend(&self, tokens: u64) {
        self.account.send_modify(|account| account.spent = account.spent.saturating_add(tokens));
    }

    /// What a request of `input` tokens will probably come to.
    pub fn estimate(&self, input: u32) -> u64 {
        (input + USUAL_REPLY.min(self.max_reply)).into()
    }

    pub fn allows(&self, tokens: u64) -> Result<(), Failure> {
        let needed = self.spent().saturating_add(tokens);
        let Some(limit) = self.limit.filter(|&limit| needed > limit) else { return Ok(()) };
        let message = format!(
            "the review needs about {needed} tokens, and model.maxTokensPerRun is {limit}. \
             Raise it, or use fewer reviewers, pages or samples."
        );
        Err(Failure::new(Reason::TokenBudgetExceeded, message))
    }

    /// Sets aside the worst case. If that does not fit, it waits for the other requests, and then shortens the reply.
    pub async fn hold(&self, input: u32) -> Result<Hold<'_>, Failure> {
        let (input, mut changes) = (u64::from(input), self.account.subscribe());
        loop {
            let mut granted = None;
            self.account.send_if_modified(|account| {
                let free = self.limit.unwrap_or(u64::MAX).saturating_sub(account.spent).saturating_sub(account.held);
                let tokens = free.min(input + u64::from(self.max_reply));
                if tokens == input + u64::from(self.max_reply) || account.held == 0 {
                    account.held += tokens;
                    granted = Some(Hold { budget: self, tokens, max_reply: tokens.saturating_sub(input) as u32 });
                }
                false
            });
            if let Some(hold) = granted {
                return self.allows(self.estimate(input as u32)).map(|()| hold);
            }
            changes.changed().await.expect("the budget holds the sender");
        }
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        self.budget.account.send_modify(|account| account.held -= self.tokens);
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[tokio::test]
    async fn requests_wait_and_shorten_their_replies_rather_than_risk_the_limit() {
        let budget = Budget::new(Some(10_000), 4000);
        let first = budget.hold(3000).await.unwrap();
        assert_eq!(first.max_reply, 4000);
        let mut second = Box::pin(budget.hold(3000));
        assert!(second.as_mut().now_or_never().is_none());
        budget.spend(5000);
        drop(first);
        assert_eq!(second.await.unwrap().max_reply, 2000);
        budget.spend(2000);
        assert_eq!(budget.hold(3000).await.err().unwrap().reason, Reason::TokenBudgetExceeded);
    }
}
