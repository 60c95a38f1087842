//! Series of runs with drawn snapshots and a scripted model, from the request to the verdict.

mod cost;
mod criteria;
mod memory;
mod votes;

use std::sync::{Arc, Mutex};

use axum::{Json, Router};
use jiff::Timestamp;
use serde_json::{Value, from_value, json};
use sha2::{Digest, Sha256};

use super::*;
use crate::{
    evidence::{
        Image, Manifest, Run, Shot, Verdict,
        manifest::{PageInfo, Take, Viewport},
    },
    pipeline::{order::ReviewOrder, scratch},
    store::{Scope, Store},
    verdict::Registry,
};

/// Lines are so far apart that a change to one is not near another.
const LINE_HEIGHT: usize = 300;
const WIDTH: usize = 40;

/// One request.
#[derive(Clone)]
struct Asked {
    system: String,
    text: String,
    pages: Vec<String>,
    pictures: usize,
    /// How many came before it for the same reviewer in this run.
    number: usize,
}

/// Gives a page's entry, or `calls`, with only the fields that matter.
type Script = Box<dyn Fn(&Asked, &str) -> Value + Send>;

struct Model {
    script: Script,
    asked: Vec<Asked>,
}

impl Model {
    fn answer(&mut self, body: &Value) -> Value {
        let blocks = body["messages"][1]["content"].as_array().unwrap();
        let text = Vec::from_iter(blocks.iter().filter_map(|block| block["text"].as_str())).join("\n");
        let system = body["messages"][0]["content"].as_str().unwrap();
        let asked = Asked {
            system: system.into(),
            pages: text.lines().filter_map(|line| line.strip_prefix("# Page ")).map(Into::into).collect(),
            pictures: blocks.iter().filter(|block| block["type"] == "image_url").count(),
            number: self.asked.iter().filter(|earlier| earlier.system == system).count(),
            text,
        };
        let entry = |page: &String| {
            let usual =
                json!({"page": page, "findings": [], "rulings": [], "summary": "Fine.", "level": 5, "score": 90});
            with(usual, (self.script)(&asked, page))
        };
        let pages = Vec::from_iter(asked.pages.iter().map(entry));
        let calls = Vec::from_iter(pages.iter().filter_map(|page| page["calls"].as_array()).flatten());
        let content = json!({"calls": calls, "pages": pages}).to_string();
        self.asked.push(asked);
        json!({"choices": [{"message": {"content": content}}]})
    }
}

fn with(mut usual: Value, changes: Value) -> Value {
    usual.as_object_mut().unwrap().extend(changes.as_object().cloned().unwrap_or_default());
    usual
}

/// A high finding that quotes `quote`.
fn claim(shot: &str, quote: &str, changes: Value) -> Value {
    let words =
        json!({"description": "It is wrong.", "recommendation": "Mend it.", "category": "content", "severity": "high"});
    with(with(words, json!({"shot": shot, "quote": quote})), changes)
}

struct Shop {
    spec: Value,
    /// Each shot's id and lines. An id such as `home/mobile` or `cart/1` is another viewport, or a step of a flow.
    shots: Vec<(String, Vec<String>)>,
    /// The pages that the request names.
    only: Vec<String>,
    model: Arc<Mutex<Model>>,
    host: Host,
    registry: Registry,
    number: u32,
    /// `agent-ux-critic.md` of the latest run.
    agent_file: String,
}

impl Shop {
    async fn of(spec: Value, shots: &[(&str, &[&str])]) -> Self {
        let model = Arc::new(Mutex::new(Model { script: Box::new(|_, _| json!({})), asked: Vec::new() }));
        let served = model.clone();
        let answer = move |Json(body): Json<Value>| std::future::ready(Json(served.lock().unwrap().answer(&body)));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        let settings = json!({"provider": "OpenAI", "name": "scripted", "url": url, "concurrency": 1});
        let spec = with(json!({"model": settings, "reviewers": [{"name": "ux-critic"}]}), spec);
        let shots = shots.iter().map(|(id, lines)| (id.to_string(), lines.iter().map(ToString::to_string).collect()));
        let host = Host { store: Store::memory(), sources: Default::default(), progress: Default::default() };
        Self {
            spec,
            shots: shots.collect(),
            only: Vec::new(),
            model,
            host,
            registry: Registry::default(),
            number: 0,
            agent_file: String::new(),
        }
    }

    fn edit(&mut self, shot: &str, line: usize, text: &str) {
        self.shots.iter_mut().find(|(id, _)| id == shot).unwrap().1[line] = text.into();
    }

    /// The requests of the latest run.
    fn asked(&self) -> Vec<Asked> {
        self.model.lock().unwrap().asked.clone()
    }

    fn asked_pages(&self) -> Vec<String> {
        self.asked().iter().map(|asked| asked.pages.join(" ")).collect()
    }

    async fn run(&mut self, script: impl Fn(&Asked, &str) -> Value + Send + 'static) -> Run {
        *self.model.lock().unwrap() = Model { script: Box::new(script), asked: Vec::new() };
        self.number += 1;
        let (folder, scope) = (scratch().unwrap(), Scope::of_key("reviews", "shop"));
        let shots = Vec::from_iter(self.shots.iter().map(|(id, lines)| shot(id, lines, folder.path())));
        let mut pages =
            Vec::from_iter(shots.iter().map(|shot| PageInfo { name: shot.page.clone(), ..Default::default() }));
        pages.dedup();
        let snapshot =
            Snapshot { folder: folder.path().into(), manifest: Manifest { pages, shots, ..Default::default() } };
        let order = ReviewOrder {
            scope: scope.clone(),
            number: self.number,
            name: "shop".into(),
            started_at: Timestamp::from_second(self.number.into()).unwrap(),
            spec: from_value(self.spec.clone()).unwrap(),
            request: crate::api::request::RunRequest { pages: self.only.clone(), ..Default::default() },
            snapshot_scope: scope,
            snapshot: 0,
            borrowed_scope: None,
            context: Default::default(),
        };
        let mut record = Record::begin(&order, &self.host.store).await.unwrap();
        record.registry = from_value(json!(self.registry)).unwrap();
        ask(&mut record, &self.host, &snapshot).await.unwrap();
        let run = record.judge(Some(&snapshot));
        // An approval judges a run again.
        assert_eq!(states(&record.judge(Some(&snapshot))), states(&run));
        self.registry = record.registry;
        self.agent_file = std::fs::read_to_string(folder.path().join("agent-ux-critic.md")).unwrap_or_default();
        run
    }
}

/// A line that starts with `at ` is a time, and one that starts with `nav ` is in the frame around the page.
fn shot(id: &str, lines: &[String], folder: &std::path::Path) -> Shot {
    let take = |name: String, lines: &[String]| {
        let rect = |y: usize| json!({"x": 0, "y": y, "width": WIDTH, "height": 20});
        let part = |tag: &str| json!({"tag": tag, "rect": rect(0), "style": 0});
        let mut elements =
            vec![part("body"), with(part("main"), json!({"parent": 0})), with(part("nav"), json!({"parent": 0}))];
        let mut rgba = Vec::new();
        for (index, text) in lines.iter().enumerate() {
            let parent = if text.starts_with("nav ") { 2 } else { 1 };
            elements.push(with(
                part("p"),
                json!({"parent": parent, "nth": index + 1, "text": text, "rect": rect(index * LINE_HEIGHT)}),
            ));
            rgba.extend(
                [Sha256::digest(text)[..4].repeat(WIDTH * 20), vec![255; 4 * WIDTH * (LINE_HEIGHT - 20)]].concat(),
            );
        }
        let (file, evidence) = (format!("{name}.png"), format!("{name}.json"));
        let image = Image { width: WIDTH as u32, height: (lines.len() * LINE_HEIGHT) as u32, rgba };
        std::fs::write(folder.join(&file), image.to_png()).unwrap();
        std::fs::write(folder.join(&evidence), json!({"layout": {"elements": elements}}).to_string()).unwrap();
        Take { file, evidence: Some(evidence), masks: Vec::new() }
    };
    let (page, variant) = id.split_once('/').unwrap_or((id, ""));
    let neutral =
        Vec::from_iter(lines.iter().map(|line| if line.starts_with("at ") { "at 00:00".into() } else { line.clone() }));
    let Take { file, evidence, .. } = take(id.replace('/', "-"), lines);
    let width = if variant == "mobile" { 375 } else { 1440 };
    Shot {
        id: id.into(),
        page: page.into(),
        step: variant.parse().ok(),
        viewport: Viewport { width, height: 900, scale: 1.0, ..Default::default() },
        neutral: (neutral != lines).then(|| take(format!("{}.neutral", id.replace('/', "-")), &neutral)),
        file,
        evidence,
        ..Default::default()
    }
}

/// Such as `VIS-001 high open`, and then the issues that were not checked and the fixed ones.
fn states(run: &Run) -> Vec<String> {
    let found = run.issues.iter().map(|issue| format!("{} {} {}", issue.id, issue.severity, issue.state()));
    let unchecked = run.unchecked.iter().map(|issue| format!("{} not checked", issue.id));
    found.chain(unchecked).chain(run.fixed.iter().map(|issue| format!("{} fixed", issue.id))).collect()
}

fn fails(run: &Run) -> bool {
    run.verdict.unwrap_or_else(|| panic!("{:?}", run.error)) == Verdict::Fail
}

fn nothing(_: &Asked, _: &str) -> Value {
    json!({})
}

/// Reports `claim` with the page `on`.
fn finds(on: &'static str, claim: Value) -> impl Fn(&Asked, &str) -> Value + Send {
    move |_, page| if page == on { json!({"findings": [claim]}) } else { json!({}) }
}

/// Rules so on VIS-001.
fn rules(status: &'static str) -> impl Fn(&Asked, &str) -> Value + Send {
    move |_, _| json!({"rulings": [{"id": "VIS-001", "status": status, "severity": "low"}]})
}
