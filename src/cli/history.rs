//! `sightline history`.

use super::Exit;
use crate::evidence::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_args: Args) -> Result<Exit, Failure> {
    Ok(Exit::NoVerdict)
}
