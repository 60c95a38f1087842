//! What a sound provider never sends. `e2e/people.slow.test.js` signs in through a real one.

use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use jsonwebtoken::{
    Algorithm, EncodingKey, Header,
    jwk::{Jwk, JwkSet},
};
use serde_json::{Value, json};

use super::{Provider, Settings};

const ISSUER: &str = "https://id.example";

fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    object
}

fn settings(changes: Value) -> Result<Settings, String> {
    let usual = json!({
        "issuer": ISSUER, "clientId": "us", "name": "", "scopes": [], "usernameClaim": "email", "groupsClaim": "groups",
        "prefix": "oidc:", "certificateAuthority": "",
    });
    Settings::parse(&with(usual, changes).to_string())
}

fn key() -> EncodingKey {
    let pair = EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING).unwrap();
    EncodingKey::from_ec_der(pair.to_pkcs8v1().unwrap().as_ref())
}

#[test]
fn an_id_token_counts_only_from_the_provider_for_this_client_and_this_attempt() {
    let (settings, ours, now) = (settings(json!({})).unwrap(), key(), jiff::Timestamp::now().as_second());
    let keys = JwkSet { keys: vec![Jwk::from_encoding_key(&ours, Algorithm::ES256).unwrap()] };
    let counts = |algorithm, key: &EncodingKey, changes| {
        let claims = with(json!({"iss": ISSUER, "aud": ["us"], "sub": "1", "exp": now + 600, "nonce": "n"}), changes);
        settings.verify(&jsonwebtoken::encode(&Header::new(algorithm), &claims, key).unwrap(), &keys, "n").is_ok()
    };
    assert!(counts(Algorithm::ES256, &ours, json!({})));
    assert!(!counts(Algorithm::ES256, &key(), json!({})));
    assert!(!counts(Algorithm::HS256, &EncodingKey::from_secret(b"us").unwrap(), json!({})));
    let wrong = [
        json!({"iss": "https://other.example"}),
        json!({"aud": "them"}),
        json!({"aud": ["us", "them"], "azp": "them"}),
        json!({"exp": now - 600}),
        json!({"nbf": now + 600}),
        json!({"nonce": "m"}),
    ];
    for changes in wrong.into_iter().chain(["iss", "aud", "sub", "exp", "nonce"].map(|claim| json!({claim: null}))) {
        assert!(!counts(Algorithm::ES256, &ours, changes.clone()), "{changes}");
    }
}

#[test]
fn a_provider_cannot_name_the_users_and_groups_of_kubernetes() {
    let ours = settings(json!({})).unwrap();
    let person = ours.person(&[json!({"email": "system:admin", "groups": ["system:masters"]})]).unwrap();
    assert_eq!(json!(ours.user(&person)), json!({"username": "oidc:system:admin", "groups": ["oidc:system:masters"]}));
    assert_eq!(settings(json!({"issuer": "https://next.example"})).unwrap().user(&person), None);
    for prefix in ["", "sys", "system", "system:", "system:serviceaccount:"] {
        assert!(settings(json!({"prefix": prefix})).unwrap_err().contains("oidc.prefix"), "{prefix}");
    }
}

#[test]
fn user_info_fills_in_what_the_token_lacks_and_an_unverified_address_names_nobody() {
    let settings = settings(json!({})).unwrap();
    let user = |sources: &[Value]| settings.person(sources).map(|person| json!(settings.user(&person)));
    let (thin, info) = (json!({"sub": "1"}), json!({"sub": "1", "email": "a@example.com", "groups": "design"}));
    let verified = with(info.clone(), json!({"email_verified": true}));
    assert_eq!([&thin, &info, &verified].map(|claims| settings.is_complete(claims)), [false, false, true]);
    let expected = json!({"username": "oidc:a@example.com", "groups": ["oidc:design"]});
    assert_eq!(user(&[thin.clone(), info.clone()]), Ok(expected));
    assert!(user(&[json!({"sub": "2"}), info.clone()]).unwrap_err().contains("someone else"));
    assert!(user(&[thin]).unwrap_err().contains("oidc.usernameClaim"));
    for unverified in [json!(false), json!("false")] {
        let claims = with(info.clone(), json!({"email_verified": unverified}));
        assert!(user(&[claims]).unwrap_err().contains("not verified"));
    }
}

#[test]
fn settings_that_cannot_work_are_refused_by_name() {
    assert!(settings(json!({"issuer": "http://id.example"})).unwrap_err().contains("oidc.issuer"));
    let provider = Provider::new(settings(json!({"certificateAuthority": "ca.pem"})).unwrap(), None);
    assert!(provider.err().unwrap().message.contains("oidc.certificateAuthority"));
}
