//! Pages from a sitemap, or from an index of sitemaps.

use std::collections::{HashSet, VecDeque};

use quick_xml::{DeError, NsReader, de::Deserializer};
use serde::Deserialize;

use super::{Explorer, Found, found::MAX_FOUND};
use crate::{capture::readiness, evidence::text::count};

const MAX_SITEMAPS: usize = 50;

#[derive(Debug, PartialEq, Deserialize)]
enum Sitemap {
    #[serde(rename = "sitemapindex")]
    Index {
        #[serde(default)]
        sitemap: Vec<Entry>,
    },
    #[serde(rename = "urlset")]
    Pages {
        #[serde(default)]
        url: Vec<Entry>,
    },
}

#[derive(Debug, PartialEq, Deserialize)]
struct Entry {
    loc: String,
}

impl Explorer<'_> {
    pub async fn read_sitemaps(self, first: &str, found: &mut Found, notes: &mut Vec<String>) -> Result<(), String> {
        let (site, mut queue) = (&self.setup.site, VecDeque::from([first.to_owned()]));
        let mut known = HashSet::from([first.to_owned()]);
        for _ in 0..MAX_SITEMAPS {
            let Some(path) = queue.pop_front() else { break };
            let xml = readiness::text(self.driver, self.role, &site.at(&path)).await;
            let xml = xml.map_err(|problem| format!("{path}: {problem}"))?;
            let paths = |entries: Vec<Entry>| entries.into_iter().filter_map(|entry| site.rehost(entry.loc.trim()));
            match parse(&xml).map_err(|error| format!("{path} is not a sitemap: {error}"))? {
                Sitemap::Index { sitemap } => queue.extend(paths(sitemap).filter(|path| known.insert(path.clone()))),
                Sitemap::Pages { url } => paths(url).for_each(|path| found.add_path(&path)),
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

/// Sitemaps from a template often leave the `&` of a query as it is.
fn parse(xml: &str) -> Result<Sitemap, DeError> {
    let mut reader = NsReader::from_str(xml);
    reader.config_mut().allow_dangling_amp = true;
    Sitemap::deserialize(&mut Deserializer::borrowing(reader))
}

#[cfg(test)]
mod tests {
    use super::Sitemap;

    #[test]
    fn locations_are_unescaped_and_comments_and_images_are_passed_over() {
        let xml = "\u{feff}<?xml version='1.0'?><?xml-stylesheet href='a.xsl'?>\r\n\
            <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>\
            <url><loc>\r\n /a?x=1&amp;y=&#x32;&z=3 </loc><image:image><image:loc>/i</image:loc></image:image></url>\
            <!-- <url><loc>/old</loc></url> --><url><loc><![CDATA[/b&amp;]]></loc></url></urlset>";
        let Sitemap::Pages { url } = super::parse(xml).unwrap() else { panic!("it lists pages") };
        assert_eq!(url.iter().map(|entry| entry.loc.trim()).collect::<Vec<_>>(), ["/a?x=1&y=2&z=3", "/b&amp;"]);
    }
}
