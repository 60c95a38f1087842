//! The resource that a command is about.

use std::str::FromStr;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::api::{ApiResource, DynamicObject};
use serde::Serialize;

use crate::{
    api::{
        AcceptanceReview, VisualCapture,
        status::{Question, ReviewStatus, RunStatus},
    },
    base::{Failure, Reason},
    cli::Exit,
    evidence::text::review_argument,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Review,
    Capture,
}

impl Kind {
    pub fn resource(self) -> ApiResource {
        match self {
            Self::Review => ApiResource::erase::<AcceptanceReview>(&()),
            Self::Capture => ApiResource::erase::<VisualCapture>(&()),
        }
    }
}

impl FromStr for Kind {
    type Err = Failure;

    fn from_str(kind: &str) -> Result<Self, Failure> {
        match kind.to_lowercase().trim_end_matches(".sightline.dev").trim_end_matches('s') {
            "acceptancereview" | "arev" | "review" => Ok(Self::Review),
            "visualcapture" | "vcap" | "capture" => Ok(Self::Capture),
            _ => Err(Failure::invalid(format!("{kind:?} is not a kind of Sightline's; write arev/NAME or vcap/NAME"))),
        }
    }
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Subject {
    Review(Box<AcceptanceReview>),
    Capture(Box<VisualCapture>),
}

impl Subject {
    pub(super) fn decode(kind: Kind, mut object: DynamicObject) -> Result<Self, Failure> {
        object.metadata.managed_fields = None;
        let name = object.metadata.name.clone().unwrap_or_default();
        let decoded = serde_json::to_value(object).and_then(|value| match kind {
            Kind::Review => serde_json::from_value(value).map(Self::Review),
            Kind::Capture => serde_json::from_value(value).map(Self::Capture),
        });
        decoded.map_err(|error| {
            Failure::new(
                Reason::Undecodable,
                format!("{name} cannot be read: {error}. Is this CLI as new as the operator?"),
            )
        })
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Review(_) => Kind::Review,
            Self::Capture(_) => Kind::Capture,
        }
    }

    pub fn meta(&self) -> &ObjectMeta {
        match self {
            Self::Review(review) => &review.metadata,
            Self::Capture(capture) => &capture.metadata,
        }
    }

    pub fn name(&self) -> String {
        self.meta().name.clone().unwrap_or_default()
    }

    /// How a command that is to be copied names it.
    pub fn argument(&self) -> String {
        let kind = if self.kind() == Kind::Capture { "vcap/" } else { "" };
        review_argument(&format!("{kind}{}", self.name()), self.meta().namespace.as_deref())
    }

    pub fn status(&self) -> RunStatus {
        match self {
            Self::Review(review) => review.status.as_ref().map(|status| status.common.clone()),
            Self::Capture(capture) => capture.status.as_ref().map(|status| status.common.clone()),
        }
        .unwrap_or_default()
    }

    pub fn review_status(&self) -> Option<&ReviewStatus> {
        match self {
            Self::Review(review) => review.status.as_ref(),
            Self::Capture(_) => None,
        }
    }

    pub fn suspended(&self) -> bool {
        matches!(self, Self::Review(review) if review.spec.recurrence.suspend)
    }

    pub fn awaits_approval(&self) -> bool {
        matches!(self, Self::Review(review) if review.awaits_approval())
    }

    /// How the run ended, if the status is the finished answer to `question`.
    pub fn answer(&self, question: &Question) -> Option<Exit> {
        match self {
            Self::Review(review) => review.answer(question).map(|status| {
                // A pass of some pages is good news only to whoever asked for it.
                if question.request.is_some() { status.requested_verdict() } else { status.standing_verdict() }.into()
            }),
            Self::Capture(capture) => capture
                .answer(question)
                .map(|status| if status.common.error.is_some() { Exit::NoVerdict } else { Exit::Passed }),
        }
    }

    /// Fails unless this is a review.
    pub fn needs_review(self) -> Result<Self, Failure> {
        match self {
            Self::Review(_) => Ok(self),
            Self::Capture(_) => {
                Err(Failure::invalid(format!("{} is a VisualCapture, and this needs an AcceptanceReview", self.name())))
            }
        }
    }
}
