//! Pages from a sitemap, or from an index of sitemaps.

use std::{
    collections::{HashSet, VecDeque},
    sync::LazyLock,
};

use regex::{Captures, Regex};

use super::{Explorer, Found, found::MAX_FOUND};
use crate::{capture::readiness, evidence::text::count};

const MAX_SITEMAPS: usize = 50;

static LOCATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!--.*?-->|<loc>\s*(?:<!\[CDATA\[(.*?)\]\]>|([^<]*))\s*</loc>").expect("the pattern is valid")
});
static ENTITY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"&(#?\w+);").expect("the pattern is valid"));

impl Explorer<'_> {
    pub async fn read_sitemaps(self, first: &str, found: &mut Found, notes: &mut Vec<String>) -> Result<(), String> {
        let (site, mut queue) = (&self.setup.site, VecDeque::from([first.to_owned()]));
        let mut known = HashSet::from([first.to_owned()]);
        for _ in 0..MAX_SITEMAPS {
            let Some(path) = queue.pop_front() else { break };
            let xml = readiness::text(self.driver, self.role, &site.at(&path)).await;
            let xml = xml.map_err(|problem| format!("{path}: {problem}"))?;
            let paths = locations(&xml).filter_map(|address| site.rehost(&address));
            if xml.contains("<sitemapindex") {
                queue.extend(paths.filter(|path| known.insert(path.clone())));
            } else if xml.contains("<urlset") {
                paths.for_each(|path| found.add_path(&path));
            } else {
                return Err(format!("{path} is not a sitemap"));
            }
            if found.is_full() {
                break;
            }
        }
        if !queue.is_empty() {
            let unread = count(queue.len(), "sitemap");
            notes.push(format!(
                "Discovery left {unread} unread: it stops after {MAX_SITEMAPS} sitemaps, or {MAX_FOUND} pages."
            ));
        }
        Ok(())
    }
}

fn locations(xml: &str) -> impl Iterator<Item = String> {
    LOCATION.captures_iter(xml).filter_map(|found| match (found.get(1), found.get(2)) {
        (Some(literal), _) => Some(literal.as_str().trim().to_owned()),
        (_, escaped) => Some(ENTITY.replace_all(escaped?.as_str().trim(), unescape).into_owned()),
    })
}

fn unescape(entity: &Captures) -> String {
    let named = [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];
    let character = match entity[1].strip_prefix('#') {
        Some(number) => number
            .strip_prefix('x')
            .map_or(number.parse(), |hex| u32::from_str_radix(hex, 16))
            .ok()
            .and_then(char::from_u32),
        None => named.iter().find(|(name, _)| *name == &entity[1]).map(|(_, character)| *character),
    };
    character.map_or_else(|| entity[0].to_owned(), String::from)
}

#[cfg(test)]
mod tests {
    #[test]
    fn locations_are_unescaped_and_comments_and_images_are_passed_over() {
        let xml = "<url><loc>\r\n /a?x=1&amp;y=&#x32; </loc><image:loc>/i</image:loc></url><!-- <loc>/old</loc> --><loc><![CDATA[/b&amp;]]></loc>";
        assert_eq!(super::locations(xml).collect::<Vec<_>>(), ["/a?x=1&y=2", "/b&amp;"]);
    }
}
