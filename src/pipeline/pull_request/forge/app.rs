//! A GitHub App's tokens. Each is good for one repository and one purpose.

use jsonwebtoken::{Algorithm, EncodingKey, Header};
use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::{Forge, review::again_if_unsure};
use crate::{
    api::{
        Sources,
        pull_request::{GitHubApp, PullRequest},
    },
    base::{Failure, Reason},
};

pub(super) async fn review_token(forge: &Forge, app: &GitHubApp) -> Result<String, Failure> {
    let mut permissions = json!({"pull_requests": "write"});
    if forge.pull.commit_status.is_some() {
        permissions["statuses"] = "write".into();
    }
    token(forge, app, permissions).await
}

/// A token with which git may fetch `url`, if that is the pull request's repository and its app may read the contents.
pub async fn source_token(pull: &PullRequest, sources: &Sources, url: &str) -> Result<Option<String>, Failure> {
    let Some(app) = pull.app.as_ref().filter(|_| is_repository(pull, url)) else { return Ok(None) };
    match token(&Forge::new(pull, sources)?, app, json!({"contents": "read"})).await {
        // A public repository needs none.
        Err(failure) if failure.reason == Reason::GitHubForbidden => Ok(None),
        token => token.map(Some),
    }
}

fn is_repository(pull: &PullRequest, url: &str) -> bool {
    let (Ok(api), Ok(url)) = (Url::parse(&pull.api_url.replacen("://api.", "://", 1)), Url::parse(url)) else {
        return false;
    };
    let path = url.path().trim_matches('/');
    url.origin() == api.origin() && path.strip_suffix(".git").unwrap_or(path).eq_ignore_ascii_case(&pull.repository)
}

async fn token(forge: &Forge, app: &GitHubApp, permissions: Value) -> Result<String, Failure> {
    let proof = proof(app, &forge.secret)?;
    let installation =
        forge.json(forge.send_as(&proof, Method::GET, &forge.within("installation"), None).await?).await?;
    let path = format!("app/installations/{}/access_tokens", installation["id"]);
    let wanted = json!({"repositories": [forge.pull.repository.rsplit('/').next()], "permissions": permissions});
    let granted = match again_if_unsure(|| forge.send_as(&proof, Method::POST, &path, Some(&wanted))).await {
        Err(Failure { reason: Reason::GitHubRejected, message }) => {
            let message = format!("{message} Give the app the permissions {permissions}.");
            return Err(Failure::new(Reason::GitHubForbidden, message));
        }
        response => forge.json(response?).await?,
    };
    granted["token"].as_str().map(Into::into).ok_or_else(|| forge.unavailable("the app got no token"))
}

/// GitHub refuses one that begins in its future or ends more than ten minutes into it, so both leave room for a clock.
fn proof(app: &GitHubApp, private_key: &str) -> Result<String, Failure> {
    let now = jiff::Timestamp::now().as_second();
    let claims = json!({"iss": app.client_id, "iat": now - 60, "exp": now + 9 * 60});
    let key = pem::parse(private_key).ok().map(|key| EncodingKey::from_rsa_der(key.contents()));
    key.and_then(|key| jsonwebtoken::encode(&Header::new(Algorithm::RS256), &claims, &key).ok()).ok_or_else(|| {
        let message = "pullRequest.app.privateKeyFrom must hold the key as GitHub gives it: a file that begins with `BEGIN RSA PRIVATE KEY`.";
        Failure::new(Reason::GitHubTokenInvalid, message)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_pull_requests_own_repository_gets_the_apps_token() {
        let pull = serde_json::from_value(json!({"repository": "example/shop", "number": 1, "head": ""})).unwrap();
        for own in ["https://github.com/example/shop.git", "https://github.com/Example/Shop/"] {
            assert!(is_repository(&pull, own), "{own}");
        }
        for other in
            ["https://github.com/example/shop2", "https://a.test/example/shop", "http://github.com/example/shop"]
        {
            assert!(!is_repository(&pull, other), "{other}");
        }
    }
}
