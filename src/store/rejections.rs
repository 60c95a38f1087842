//! The changes that people have rejected. They are kept with the baseline, since they say what must not become it.

use super::{Scope, Store};
use crate::{base::Failure, evidence::approval::Rejection};

const FILE: &str = "baseline/rejected.json";

impl Store {
    pub async fn rejections(&self, scope: &Scope) -> Result<Vec<Rejection>, Failure> {
        Ok(self.get_json(&scope.key(FILE)).await?.unwrap_or_default())
    }

    pub async fn put_rejections(&self, scope: &Scope, rejections: &[Rejection]) -> Result<(), Failure> {
        self.put_json(&scope.key(FILE), &rejections).await
    }
}
