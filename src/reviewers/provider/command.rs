//! A program of the user's, run once for each request. `docs/reviewers.md` gives the protocol.

use std::{io, path::Path, process::Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};

use super::{Block, Ending, MAX_RESPONSE_BYTES, Request, Response, Usage, timed_out, too_large};
use crate::{
    api::{Sources, panel::Model},
    base::{Failure, Reason},
    evidence::FORMAT_VERSION,
};

pub struct Command {
    model: Model,
    program: String,
    env: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Output {
    reply: Value,
    #[serde(default)]
    stop: Ending,
    usage: Option<Usage>,
}

/// Ends the program with all that it started, however the request ends.
struct Group(Option<Pid>);

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(leader) = self.0 {
            let _ = kill_process_group(leader, Signal::KILL);
        }
    }
}

impl Command {
    pub fn new(model: &Model, sources: &Sources) -> Result<Self, Failure> {
        let program = model.command.first().cloned().ok_or_else(|| Failure::invalid("model.command is required"))?;
        Ok(Self { model: model.clone(), program, env: sources.variables(&model.env)? })
    }

    pub async fn send(&self, request: &Request) -> Result<Response, Failure> {
        let images = crate::base::scratch()?;
        let input = self.input(request, images.path()).map_err(Failure::file(images.path()))?;
        let stdout = tokio::time::timeout(self.model.timeout.0, self.run(input.to_string()))
            .await
            .map_err(|_| timed_out(&self.model))??;
        Ok(match serde_json::from_str(&stdout) {
            Ok(Output { reply: Value::String(text), stop, usage }) => Response { text, ending: stop, usage },
            Ok(Output { reply, stop, usage }) => Response { text: reply.to_string(), ending: stop, usage },
            Err(_) => Response { text: stdout, ending: Ending::Complete, usage: None },
        })
    }

    fn input(&self, request: &Request, images: &Path) -> io::Result<Value> {
        let block = |(index, block): (usize, &Block)| match block {
            Block::Text(text) => Ok(json!({"type": "text", "text": text})),
            Block::Image(picture) => {
                let path = images.join(format!("{index}.{}", picture.media_type.trim_start_matches("image/")));
                std::fs::write(&path, &picture.bytes)?;
                let path = path.to_string_lossy();
                Ok(json!({"type": "image", "media_type": picture.media_type, "data": picture.base64(), "path": path}))
            }
        };
        Ok(json!({
            "format_version": FORMAT_VERSION,
            "model": self.model.name,
            "reviewer": request.reviewer,
            "system": request.system.join("\n\n"),
            "content": request.content.iter().enumerate().map(block).collect::<io::Result<Vec<_>>>()?,
            "schema": request.schema,
            "max_tokens": request.max_tokens,
        }))
    }

    async fn run(&self, input: String) -> Result<String, Failure> {
        let program = &self.program;
        let mut child = tokio::process::Command::new(program)
            .args(&self.model.command[1..])
            .envs(self.env.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn()
            .map_err(|error| {
                let advice = "Check model.command; in a cluster, model.image must hold the program.";
                Failure::new(Reason::ModelUnreachable, format!("{program} could not be started: {error}. {advice}"))
            })?;
        let group = Group(child.id().and_then(|id| Pid::from_raw(id as i32)));
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let write = async move {
            // A program may end without reading it all; its exit status then tells the story.
            let _ = stdin.write_all(input.as_bytes()).await;
            Ok(())
        };
        let exit = async {
            // What it left running would hold the pipes open.
            let _group = group;
            child.wait().await
        };
        let failed = |what: String| Failure::new(Reason::ModelCommandFailed, format!("{program} {what}"));
        let ended = tokio::try_join!(write, read(stdout), read(stderr), exit);
        let ((), stdout, stderr, status) = ended.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => too_large(&self.model),
            _ => failed(format!("failed: {error}")),
        })?;
        if !status.success() {
            let said: Vec<&str> = if stderr.trim().is_empty() { &stdout } else { &stderr }.lines().collect();
            return Err(failed(format!("ended with {status}: {}", said[said.len().saturating_sub(5)..].join(" "))));
        }
        Ok(stdout)
    }
}

async fn read(pipe: impl AsyncRead + Unpin) -> io::Result<String> {
    let mut bytes = Vec::new();
    if pipe.take(MAX_RESPONSE_BYTES as u64 + 1).read_to_end(&mut bytes).await? > MAX_RESPONSE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
