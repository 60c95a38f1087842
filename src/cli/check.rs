//! `sightline check`: one question about one page, with no file.

use std::{env, path::PathBuf};

use serde_json::{Value, json};

use super::{
    Exit,
    local::{Assignment, Laptop},
    out_folder,
    output::{self, Output},
    progress::Display,
};
use crate::{
    api::{AcceptanceReview, check::Check, request::RunRequest},
    base::Failure,
    evidence::text::one_line,
    load::{Loaded, load_made},
    report, say,
    store::Blob,
};

/// The model for someone who has a key of Anthropic's and names no other.
const USUAL_MODEL: &str = "anthropic/claude-sonnet-5-6";

/// Review one page, with no file
#[derive(clap::Args)]
pub struct Args {
    /// The page's address.
    url: String,
    /// What must be true on the page; give it once for each statement. A model judges them.
    #[arg(long, value_name = "STATEMENT")]
    expect: Vec<String>,
    /// Any of desktop, tablet and mobile, or sizes such as 1280x720. The default is those three.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    viewports: Vec<String>,
    /// Also ask these built-in personas.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    reviewers: Vec<String>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    output: Output,
}

/// What a question needs beside its own words.
#[derive(clap::Args)]
pub struct Setup {
    /// The model, as anthropic/NAME or openai/NAME. Its key is in ANTHROPIC_API_KEY or OPENAI_API_KEY.
    #[arg(long, env = "SIGHTLINE_MODEL")]
    model: Option<String>,
    /// The address of your own model server. Its key, if it needs one, is in SIGHTLINE_MODEL_KEY.
    #[arg(long, value_name = "URL", env = "SIGHTLINE_MODEL_URL", requires = "model")]
    model_url: Option<String>,
    /// A program that speaks the Command provider's protocol, in place of --model.
    #[arg(long, value_name = "PROGRAM", env = "SIGHTLINE_MODEL_COMMAND")]
    model_command: Option<String>,
    /// Let personas read the application's source in this folder.
    #[arg(long, value_name = "DIR")]
    source: Option<String>,
    /// Gets the run as plain files.
    #[arg(long, value_name = "DIR", default_value = super::DEFAULT_OUT)]
    pub out: PathBuf,
    /// Keeps history and model replies.
    #[arg(long, value_name = "DIR", default_value = super::DEFAULT_STORE)]
    pub store: PathBuf,
}

impl Setup {
    /// The review that asks `check`. The same question has the same name, so its findings keep their ids.
    pub fn load(&self, check: &Check, reviewers: &[String]) -> Result<Loaded, Failure> {
        let digest =
            Blob::of(json!([check.url, check.viewports, check.criteria, reviewers]).to_string().as_bytes()).digest;
        let mut documents = vec![check.review(&format!("check-{}", &digest[digest.len() - 8..]))?];
        if !check.criteria.is_empty() || !reviewers.is_empty() {
            let (model, key) = self.model()?;
            let spec = &mut documents[0]["spec"];
            (spec["model"], spec["reviewers"]) = (model, reviewers.iter().map(|name| json!({"name": name})).collect());
            if let Some(folder) = &self.source {
                spec["source"] = json!({"folder": folder});
            }
            documents.extend(key.map(
                |key| json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "model"}, "stringData": {"key": key}}),
            ));
        }
        load_made(&documents)
    }

    /// The spec's `model`, and its key.
    fn model(&self) -> Result<(Value, Option<String>), Failure> {
        if let Some(program) = &self.model_command {
            return Ok((json!({"provider": "Command", "command": [program]}), None));
        }
        let (provider, name, variable) = match self.model.as_deref().unwrap_or(USUAL_MODEL).split_once('/') {
            Some(("anthropic", name)) => ("Anthropic", name, "ANTHROPIC_API_KEY"),
            Some(("openai", name)) => ("OpenAI", name, "OPENAI_API_KEY"),
            _ => return Err(Failure::invalid("give --model as anthropic/NAME or openai/NAME")),
        };
        // A provider's key is not for another server.
        let variable = if self.model_url.is_some() { "SIGHTLINE_MODEL_KEY" } else { variable };
        let key = env::var(variable).ok().filter(|key| !key.trim().is_empty());
        let mut model = json!({"provider": provider, "name": name});
        if let Some(url) = &self.model_url {
            model["url"] = json!(url);
        } else if key.is_none() {
            let advice = "or choose another model with --model, --model-url or --model-command";
            return Err(Failure::invalid(format!("statements and personas need a model. Set {variable}, {advice}.")));
        }
        if key.is_some() {
            model["apiKeyFrom"] = json!({"secretKeyRef": {"name": "model", "key": "key"}});
        }
        Ok((model, key))
    }
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let Args { url, expect, viewports, reviewers, setup, output } = &args;
    out_folder::clear(&setup.out)?;
    let Loaded { mut reviews, sources, .. } = setup.load(&Check { url, viewports, criteria: expect }, reviewers)?;
    let AcceptanceReview { metadata, spec, .. } = reviews.remove(0);
    let (name, laptop) = (metadata.name.unwrap_or_default(), Laptop::open(&setup.store)?);
    let (display, request) = (Display::start(&name), RunRequest::default());
    let assignment = Assignment::plain(name, spec, &request);
    let (run, _) = laptop.review_into(&setup.out, &assignment, &laptop.host(sources, &display.progress)).await?;
    drop(display);
    output.print(&run, || {
        for criterion in report::wording::criteria(&run) {
            say!(
                "{:8} {}\n{:8} {}\n",
                criterion.status,
                one_line(&criterion.text),
                "",
                one_line(&criterion.explanation)
            );
        }
        output::outcome(&run);
        say!("Report: {}", setup.out.join(report::HTML).display());
    });
    Ok(run.error.inspect(output::failure).map_or(run.verdict.into(), |_| Exit::NoVerdict))
}
