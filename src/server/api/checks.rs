//! One question about one page, asked as a review that expires.

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use jiff::Timestamp;
use kube::{Api, ResourceExt, api::PostParams};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{input::Input, views::Created};
use crate::{
    api::{
        AcceptanceReview, Duration,
        check::{Check, EXPIRY_ANNOTATION},
        request::new_id,
    },
    load::load_made,
    server::{App, Caller, Refusal},
};

const USUAL_LIFE: Duration = Duration::from_secs(3600);
const LONGEST_LIFE: Duration = Duration::from_secs(7 * 24 * 3600);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CheckRequest {
    url: String,
    #[serde(default)]
    viewports: Vec<String>,
    #[serde(default)]
    criteria: Vec<String>,
    callback: Option<String>,
    model: Option<Value>,
    model_of: Option<String>,
    expires_after: Option<Duration>,
}

pub async fn create(
    State(app): State<App>,
    caller: Caller,
    Path(namespace): Path<String>,
    Input(request): Input<CheckRequest>,
) -> Result<(StatusCode, Json<Created>), Refusal> {
    app.require::<AcceptanceReview>(&caller, "create", &namespace, None).await?;
    let life = request.expires_after.unwrap_or(USUAL_LIFE);
    if life > LONGEST_LIFE || life.0.is_zero() {
        return Err(Refusal::invalid(format!("expiresAfter must be above zero and at most {LONGEST_LIFE}")));
    }
    let model = match (request.model, &request.model_of) {
        (Some(_), Some(_)) => return Err(Refusal::invalid("give only one of model and modelOf")),
        (None, Some(other)) => {
            let other = app.get::<AcceptanceReview>(&caller, &namespace, other).await?;
            let spec = other.with_live_profiles(&app.client).await?.spec;
            if let Some(failure) = spec.origin.failure() {
                return Err(Refusal::invalid(format!("the review in modelOf is not complete: {}", failure.message)));
            }
            spec.panel.model.map(|model| json!(model))
        }
        (model, None) => model,
    };
    let name = format!("check-{}", new_id());
    let mut document = Check { url: &request.url, viewports: &request.viewports, criteria: &request.criteria }
        .review(&name)
        .map_err(|it| Refusal::invalid(it.message))?;
    match model {
        Some(model) => document["spec"]["model"] = model,
        None if request.criteria.is_empty() => {}
        None => {
            return Err(Refusal::invalid("criteria need a model. Give model, or in modelOf a review that has one."));
        }
    }
    if let Some(url) = request.callback {
        document["spec"]["notify"] = json!([{"webhook": {"url": url}, "when": ["Finished"]}]);
    }
    let mut review = load_made(&[document]).map_err(|it| Refusal::invalid(it.message))?.reviews.remove(0);
    let expires_at = Timestamp::now() + life.0;
    review.annotations_mut().insert(EXPIRY_ANNOTATION.into(), app.signer.expiry(&namespace, &name, expires_at));

    let params = PostParams { field_manager: Some("sightline-api".into()), ..Default::default() };
    match Api::namespaced(app.client.clone(), &namespace).create(&params, &review).await {
        Err(kube::Error::Api(status)) if status.is_not_found() || status.is_forbidden() || status.is_invalid() => {
            return Err(Refusal::invalid(format!("the operator could not create the review: {}", status.message)));
        }
        created => drop(created?),
    }
    tracing::info!(namespace, name, user = caller.name, "a check was created");
    Ok((StatusCode::CREATED, Json(Created { name, expires_at })))
}
