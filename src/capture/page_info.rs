//! What the manifest says of each page and flow.

use super::Setup;
use crate::{
    api::capture::{EvidenceKind, Flow, Page, Stub},
    evidence::{Widths, manifest::PageInfo, settings::PageSettings},
};

impl Setup<'_> {
    pub(super) fn page_info(&self, page: &Page) -> PageInfo {
        let options = self.options_of(page);
        let mut settings = PageSettings {
            full_page: options.full_page.unwrap_or(true),
            element: options.element,
            sweep: self.spec.sweep.map(|sweep| Widths { min: sweep.from, max: sweep.to }),
            expect_status: options.expect_status,
            stubs: patterns(&options.stubs.unwrap_or_default()),
            ..self.shared_settings(&page.path)
        };
        settings.mask.extend(options.mask.unwrap_or_default());
        settings.hide.extend(options.hide.unwrap_or_default());
        PageInfo { name: page.name.clone(), description: page.description.clone(), settings: Some(settings) }
    }

    pub(super) fn flow_info(&self, flow: &Flow) -> PageInfo {
        let mut settings = PageSettings { steps: Some(flow.steps.len() as u32), ..self.shared_settings(&flow.path) };
        settings.stubs = patterns(&flow.stubs);
        settings.mask.extend_from_slice(&flow.mask);
        PageInfo { name: flow.name.clone(), description: flow.description.clone(), settings: Some(settings) }
    }

    fn shared_settings(&self, path: &str) -> PageSettings {
        let spec = self.spec;
        PageSettings {
            // A query may hold a secret.
            path: path.split('?').next().unwrap_or_default().into(),
            locale: spec.locale.clone(),
            layout: spec.evidence.contains(&EvidenceKind::Layout),
            accessibility: spec.evidence.contains(&EvidenceKind::Accessibility),
            mask: spec.mask.clone(),
            hide: spec.hide.clone(),
            dismiss: spec.dismiss.clone(),
            ignore_requests: spec.ignore_requests.clone(),
            allowed_hosts: spec.target.allowed_hosts.clone(),
            ..PageSettings::default()
        }
    }
}

fn patterns(stubs: &[Stub]) -> Vec<String> {
    stubs.iter().map(|stub| stub.url.clone()).collect()
}
