//! Finds the scopes that no resource uses any more, and has the store let them go. Those under a history key stay.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::storage::Storage;
use crate::{
    base::Failure,
    store::{Scope, orphans::Grace},
};

impl Storage {
    /// `used` are the scopes of every resource in `namespace`.
    pub async fn remove_orphans(
        &self,
        namespace: &str,
        used: impl Fn() -> BTreeSet<Scope>,
        grace: Grace,
        now: Timestamp,
    ) -> Result<(), Failure> {
        let (scopes, orphans) = (self.store.scopes(namespace).await?, self.store.orphans(namespace).await?);
        let used = used();
        let mut unused = Vec::new();
        for scope in scopes.iter().filter(|it| !it.is_keyed() && !used.contains(it) && !orphans.contains_key(it)) {
            let is_awaited = self.store.interim_of(scope).await?.is_some_and(|interim| used.contains(&interim));
            unused.extend((!is_awaited).then_some(scope));
        }
        if !unused.is_empty() {
            // Once its runs have gone, nothing else might say whose a scope was.
            self.store.restore_titles(namespace).await?;
        }
        for scope in unused {
            self.store.let_go(scope, now).await?;
        }
        for (scope, orphan) in &orphans {
            if used.contains(scope) {
                self.store.take_back(scope).await?;
            } else if orphan.is_due(grace, now) {
                let _nobody_moves_in = self.lock(scope).await;
                self.store.expire(scope, grace, now).await?;
            }
        }
        Ok(())
    }
}
