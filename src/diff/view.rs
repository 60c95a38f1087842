//! One picture of a shot, open for comparison.

use std::path::PathBuf;

use super::{
    explain::Area,
    files::PngFile,
    masks,
    pixels::{self, Frame, Patch, Picture, Tolerance},
};
use crate::{
    base::Failure,
    evidence::{
        Rect, Shot, Snapshot,
        manifest::Take,
        page::{Layout, PageEvidence},
        read_json,
    },
};

/// Where the files of a picture are.
pub struct Side {
    pub image: PathBuf,
    pub evidence: Option<PathBuf>,
    pub masks: Vec<Rect>,
}

impl Side {
    pub fn of(snapshot: &Snapshot, take: &Take) -> Result<Self, Failure> {
        let evidence = take.evidence.as_deref().map(|file| snapshot.path(file)).transpose()?;
        Ok(Self { image: snapshot.path(&take.file)?, evidence, masks: take.masks.clone() })
    }

    pub fn open(&self) -> Result<View, Failure> {
        let evidence = self.evidence.as_deref().map(read_json).transpose()?.unwrap_or_default();
        Ok(View { picture: PngFile::read(&self.image)?.decode()?, evidence, masks: self.masks.clone() })
    }
}

pub struct View {
    pub picture: Picture,
    pub evidence: PageEvidence,
    pub masks: Vec<Rect>,
}

impl View {
    pub fn open_both(before: &Side, after: &Side) -> Result<[Self; 2], Failure> {
        let (before, after) = rayon::join(|| before.open(), || after.open());
        Ok([before?, after?])
    }

    pub fn layouts([before, after]: [&Self; 2]) -> Option<[&Layout; 2]> {
        Some([before.evidence.layout.as_ref()?, after.evidence.layout.as_ref()?])
    }
}

/// How the pictures of one shot are compared.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub tolerance: Tolerance,
    /// Image pixels to a CSS pixel.
    pub scale: f64,
    /// The window's height in image pixels.
    pub window: usize,
}

impl Gauge {
    pub fn new(shot: &Shot, tolerance: Tolerance) -> Self {
        let scale = shot.viewport.scale;
        Self { tolerance, scale, window: (f64::from(shot.viewport.height) * scale).ceil() as usize }
    }

    /// How `pictures`, which are those of `views` or altered copies, differ beyond the ends of their masks.
    pub fn patches(&self, [before, after]: [&Picture; 2], views: [&View; 2]) -> Vec<Patch> {
        let frame = if after.height() <= self.window { Frame::Window } else { Frame::Page };
        let mut patches = pixels::compare(before, after, self.tolerance, frame);
        patches.retain(|patch| !masks::account_for(&Area::of(patch, self.scale), &views[0].masks, &views[1].masks));
        self.tolerance.exceeded_by(patches)
    }
}
