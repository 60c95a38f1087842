//! The OpenAPI document: the paths of `openapi.yaml`, with schemas from the types that the API answers with.

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::views::{Accepted, Created, Item, Page, StoredRun};
use crate::{
    api::status::{CaptureStatus, ReviewStatus},
    base::Failure,
    evidence::run::ScoreRow,
    server::events::RunEvent,
};

pub fn document() -> Value {
    let mut document: Value = serde_saphyr::from_str(include_str!("openapi.yaml")).expect("a test reads this file");
    let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
    let mut generator = settings.into_generator();
    generator.subschema_for::<(Page<Item<ReviewStatus>>, Page<Item<CaptureStatus>>, Page<StoredRun>)>();
    generator.subschema_for::<(Accepted, Created, RunEvent, ScoreRow, Failure)>();
    for (name, schema) in generator.take_definitions(true) {
        document["components"]["schemas"][name] = schema;
    }
    document["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    document
}
