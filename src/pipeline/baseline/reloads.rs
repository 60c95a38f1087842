//! A page that is broken on its second load is broken.

use crate::{
    base::Failure,
    evidence::{Finding, Manifest, Severity, Snapshot, Weight},
    inspect,
};

/// The grave defects of the second loads that are not among `known`, the findings of the first.
pub fn defects(snapshot: &Snapshot, known: &[Finding]) -> Result<Vec<Finding>, Failure> {
    let manifest = Manifest { shots: snapshot.manifest.reloads.clone(), ..snapshot.manifest.clone() };
    let again = Snapshot { folder: snapshot.folder.clone(), manifest };
    let mut found = inspect::inspect(&again)?;
    found.retain_mut(|finding| {
        let is_same =
            |it: &&Finding| (&it.rule, &it.cause) == (&finding.rule, &finding.cause) && it.severity >= finding.severity;
        let told: Vec<_> = known.iter().filter(is_same).flat_map(|it| &it.occurrences).map(|at| &at.shot).collect();
        finding.occurrences.retain(|at| !told.contains(&&at.shot));
        for at in &mut finding.occurrences {
            at.image = again.shot(&at.shot).map(|shot| shot.file.clone());
            at.detail = Some(
                at.detail.iter().map(|detail| format!("{detail}, ")).collect::<String>() + "on a second load only",
            );
        }
        !finding.occurrences.is_empty() && (finding.severity >= Severity::High || finding.weight >= Weight::Blocking)
    });
    Ok(found)
}
