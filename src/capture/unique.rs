//! `$(unique)`: a value that is the same throughout one capture, and different in every other.

use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{api::CaptureSpec, evidence::Manifest};

const PLACEHOLDER: &str = "$(unique)";

pub struct Unique(String);

impl Unique {
    /// Twelve hexadecimal digits. It begins with a letter, so that it can be a name, and looks like a generated id, so
    /// that showing it is no visual change.
    pub fn of(capture: &str) -> Self {
        Self(format!("f0{}", hex::encode(&Sha256::digest(capture)[..5])))
    }

    pub fn fill_in(&self, spec: &CaptureSpec) -> CaptureSpec {
        replaced(spec, PLACEHOLDER, &self.0)
    }

    /// Puts the placeholder back into what identifies a page or a step from one run to the next.
    pub fn take_out(&self, manifest: &mut Manifest) {
        // Discovery names a page after its address.
        let names = manifest.pages.iter_mut().map(|page| &mut page.name);
        let of_shots = manifest.shots.iter_mut().chain(&mut manifest.reloads).flat_map(|shot| {
            [&mut shot.page, &mut shot.id].into_iter().chain(shot.state.as_mut().map(|state| &mut state.closed_shot))
        });
        names.chain(of_shots).for_each(|name| *name = name.replace(&self.0, "unique"));
        manifest.pages = replaced(&manifest.pages, &self.0, PLACEHOLDER);
        for shot in &mut manifest.shots {
            shot.action = replaced(&shot.action, &self.0, PLACEHOLDER);
        }
    }
}

fn replaced<T: Serialize + DeserializeOwned>(value: &T, from: &str, to: &str) -> T {
    let json = serde_json::to_string(value).expect("it has only text keys").replace(from, to);
    serde_json::from_str(&json).expect("neither text has a character that JSON escapes")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::Shot;

    #[test]
    fn a_second_load_still_belongs_to_its_shot_once_the_value_is_out_of_its_name() {
        let unique = Unique::of("a capture");
        let shots = vec![Shot { id: format!("order-{}--desktop", unique.0), ..Shot::default() }];
        let mut manifest = Manifest { reloads: shots.clone(), shots, ..Manifest::default() };
        unique.take_out(&mut manifest);
        assert_eq!([&manifest.shots[0].id, &manifest.reloads[0].id], ["order-unique--desktop"; 2]);
    }
}
