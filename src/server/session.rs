//! The dashboard's sessions. Each is a file in the store, so every replica knows it, and deleting the file ends it.
//!
//! The file is encrypted with a secret that only the visitor's cookie has, so the store holds no credentials.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Refusal, Server, oidc::Person, sealed, tokens::fingerprint};

pub const LIFETIME: SignedDuration = SignedDuration::from_hours(12);

/// No namespace can have this name, so no worker and no link reaches it.
const FOLDER: &str = "dashboard.sessions";
/// Whoever has a token can sign in, and must not be able to fill the store. A team may share one token.
const MOST_OF_ONE_USER: usize = 100;

/// What a visitor signed in with.
#[derive(Serialize, Deserialize)]
pub enum Identity {
    Token(String),
    Person(Person),
}

/// What the visitor's browser holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ticket {
    key: String,
    secret: String,
    until: Timestamp,
}

impl Ticket {
    fn purpose(&self) -> String {
        format!("session {}", self.secret)
    }
}

impl Server {
    /// Also removes the sessions that have run out, and the oldest of a `user` who has too many.
    pub(super) async fn begin_session(
        &self,
        user: &str,
        identity: &Identity,
        now: Timestamp,
    ) -> Result<Ticket, Refusal> {
        let own = format!("{FOLDER}/{}-", hex::encode(&fingerprint(user)[..16]));
        let mut sessions = self.store.list(FOLDER).await?;
        sessions.sort_by_key(|session| std::cmp::Reverse(session.modified));
        let mut count = 1;
        for session in sessions {
            let is_own = session.key.starts_with(&own);
            count += usize::from(is_own);
            if session.modified + LIFETIME < now || is_own && count > MOST_OF_ONE_USER {
                self.store.delete(&session.key).await?;
            }
        }
        let ticket = Ticket { key: own + &sealed::secret(), secret: sealed::secret(), until: now + LIFETIME };
        self.store.put(&ticket.key, sealed::seal(&self.signer, &ticket.purpose(), identity).into()).await?;
        Ok(ticket)
    }

    pub(super) async fn session(&self, ticket: &Ticket, now: Timestamp) -> Result<Identity, Refusal> {
        let stored = self.store.get(&ticket.key).await?.filter(|_| now < ticket.until);
        let identity = stored.and_then(|stored| sealed::open(&self.signer, &ticket.purpose(), &stored));
        identity.ok_or_else(|| Refusal::unauthenticated("the session has ended"))
    }

    pub(super) async fn end_session(&self, ticket: &Ticket) -> Result<(), Refusal> {
        Ok(self.store.delete(&ticket.key).await?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::testing::Rig;

    async fn begin(rig: &Rig, user: &str, now: Timestamp) -> Ticket {
        rig.app.begin_session(user, &Identity::Token("a-kubernetes-token".into()), now).await.unwrap()
    }

    #[tokio::test]
    async fn a_session_opens_only_with_its_own_secret_and_in_its_time() {
        let (rig, now) = (Rig::start().await, Timestamp::now());
        let ticket = begin(&rig, "ann", now).await;
        assert!(matches!(rig.app.session(&ticket, now).await, Ok(Identity::Token(it)) if it == "a-kubernetes-token"));
        assert!(rig.app.session(&Ticket { secret: sealed::secret(), ..ticket.clone() }, now).await.is_err());
        assert!(rig.app.session(&ticket, now + LIFETIME).await.is_err());
        assert!(rig.app.store.namespaces().await.unwrap().is_empty());
    }

    #[tokio::test]
    async fn signing_in_again_and_again_neither_fills_the_store_nor_signs_others_out() {
        let (rig, now) = (Rig::start().await, Timestamp::now());
        let other = begin(&rig, "bob", now).await;
        for _ in 0..MOST_OF_ONE_USER + 3 {
            begin(&rig, "ann", now).await;
        }
        assert_eq!(rig.app.store.list(FOLDER).await.unwrap().len(), MOST_OF_ONE_USER + 1);
        assert!(rig.app.session(&other, now).await.is_ok());
        begin(&rig, "ann", now + LIFETIME * 2).await;
        assert_eq!(rig.app.store.list(FOLDER).await.unwrap().len(), 1);
    }
}
