//! Pages from a Storybook's index.

use super::{Explorer, Found};
use crate::{
    api::capture::Page,
    capture::{readiness, site::encode},
};

impl Explorer<'_> {
    pub async fn read_stories(self, path: &str, found: &mut Found) -> Result<(), String> {
        let index = readiness::json(self.driver, self.role, &self.setup.site.at(path)).await?;
        // Storybook 6 calls them stories.
        let entries =
            index["entries"].as_object().or(index["stories"].as_object()).ok_or("it is not a Storybook index")?;
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        for (id, entry) in entries.iter().filter(|(_, entry)| entry["type"] != "docs") {
            found.add(Page {
                name: id.clone(),
                path: format!("{folder}/iframe.html?id={}&viewMode=story", encode(id)),
                description: entry["title"]
                    .as_str()
                    .zip(entry["name"].as_str())
                    .map(|(title, name)| format!("{title}: {name}")),
                ..Page::default()
            });
        }
        Ok(())
    }
}
