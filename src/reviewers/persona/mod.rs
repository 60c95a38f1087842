//! A persona: a Markdown file whose front matter says what it needs, and whose body is its prompt.

mod files;
mod scale;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

pub use files::add_persona_files;
use regex::Regex;
pub use scale::Scale;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::tools::Tool;
use crate::base::{Failure, Reason};

macro_rules! built_in {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../../personas/", $name, ".md")))),+] };
}

const BUILT_IN: [(&str, &str); 7] = built_in![
    "ciso-executive",
    "secops-analyst",
    "product-qa",
    "ux-critic",
    "security-auditor",
    "enterprise-executive",
    "ceo-reviewer"
];

/// What a persona may ask for. Screenshots and their text are always given, because citations need them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Screenshots,
    Text,
    Findings,
    Changes,
    Api,
    Mockups,
    Scores,
}

impl Evidence {
    pub fn all() -> BTreeSet<Self> {
        [Self::Findings, Self::Changes, Self::Api, Self::Mockups, Self::Scores].into()
    }
}

/// The viewports that a persona is shown before it asks for more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Viewports {
    #[default]
    Widest,
    /// The widest and the narrowest.
    Ends,
    All,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Persona {
    pub name: String,
    pub scale: Scale,
    /// Patterns of page names; empty means every page.
    pub pages: Vec<String>,
    pub evidence: BTreeSet<Evidence>,
    pub viewports: Viewports,
    pub tools: BTreeSet<Tool>,
    pub prompt: String,
    /// Keys of the front matter that mean nothing here, and tools that Sightline does not have.
    pub ignored: Vec<String>,
}

impl Persona {
    pub fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(Self::parse(name, text).expect("a test parses every built-in persona"))
    }

    /// Reads a persona that is known as `label`, which is its name unless the front matter gives one.
    pub fn parse(label: &str, text: &str) -> Result<Self, Failure> {
        Self::read(label, text)
            .map_err(|problem| Failure::new(Reason::InvalidPersona, format!("persona {label}: {problem}")))
    }

    fn read(label: &str, text: &str) -> Result<Self, String> {
        let (mut front, body) = split(text)?;
        if body.is_empty() {
            return Err("it has no body. Write the reviewer's instructions below the front matter.".into());
        }
        let name: String = take(&mut front, "name")?.unwrap_or_else(|| label.to_owned());
        let scale = match take(&mut front, "scale")? {
            Some(scale) => scale,
            None => Self::built_in(label).or_else(|| Self::built_in(&name)).map_or(Scale::Percent, |known| known.scale),
        };
        let pages = take_list(&mut front, "pages")?.unwrap_or_default();
        let evidence = take_list(&mut front, "evidence")?.map_or_else(Evidence::all, BTreeSet::from_iter);
        let viewports = take(&mut front, "viewports")?.unwrap_or_default();
        let allowed = take::<String>(&mut front, "tools")?.map_or(vec!["*".into()], |list| tool_names(&list));
        let denied = take::<String>(&mut front, "disallowedTools")?.map_or(Vec::new(), |list| tool_names(&list));
        let is_denied = |tool: &Tool| denied.iter().any(|name| Tool::named(name).contains(tool));
        let tools = allowed.iter().flat_map(|name| Tool::named(name)).filter(|tool| !is_denied(tool)).collect();
        front.remove("description");
        let unknown = allowed.iter().filter(|name| Tool::named(name).is_empty()).map(|name| format!("the tool {name}"));
        let ignored = front.into_keys().chain(unknown).collect();
        Ok(Self { name, scale, pages, evidence, viewports, tools, prompt: body, ignored })
    }
}

/// The names in a list of tools, however it is written. One with a restriction, as `Read(./docs)` has, stays as it is,
/// and so grants nothing; one that is set to `false` is left out.
fn tool_names(list: &str) -> Vec<String> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"#.*|(?<name>[A-Za-z_*][-\w*]*(\([^)]*\))?)(:\s*(true|(?<off>false)))?").expect("it is valid")
    });
    let names = NAME.captures_iter(list).filter(|found| found.name("off").is_none());
    names.filter_map(|found| Some(found.name("name")?.as_str().into())).collect()
}

type FrontMatter = BTreeMap<String, Value>;

const OWN_KEYS: [&str; 5] = ["name", "scale", "pages", "evidence", "viewports"];
/// These are kept as text, since coding agents write them in many ways.
const TOOL_KEYS: [&str; 2] = ["tools", "disallowedTools"];

/// The front matter and the body. Only the keys that are used are read as YAML, since agent files often have
/// descriptions that are not valid YAML.
fn split(text: &str) -> Result<(FrontMatter, String), String> {
    let lines: Vec<&str> = text.trim().lines().collect();
    let is_fence = |line: &&str| line.trim_end() == "---";
    if !lines.first().is_some_and(is_fence) {
        return Ok((FrontMatter::new(), lines.join("\n")));
    }
    let end = 1 + lines[1..].iter().position(is_fence).ok_or("its front matter has no closing --- line")?;
    let (mut front, mut yaml, mut current) = (FrontMatter::new(), String::new(), "");
    for line in &lines[..end] {
        let mut value = *line;
        let key = line.split_once(':').map(|(key, _)| key.trim_end().trim_matches(['"', '\'']));
        if let Some(key) = key.filter(|key| key.starts_with(char::is_alphabetic) && !key.contains(' ')) {
            (current, value) = (key, line.split_once(':').unwrap_or_default().1);
            front.insert(key.to_owned(), if TOOL_KEYS.contains(&key) { "".into() } else { Value::Null });
        }
        if let Some(Value::String(list)) = front.get_mut(current) {
            list.extend([value, "\n"]);
        }
        // Blank lines in place of the others keep the line numbers in errors true.
        yaml.extend([if OWN_KEYS.contains(&current) { line } else { "" }, "\n"]);
    }
    if !yaml.trim().is_empty() {
        front.extend(serde_saphyr::from_str::<FrontMatter>(&yaml).map_err(|error| error.to_string())?);
    }
    Ok((front, lines[end + 1..].join("\n").trim().to_owned()))
}

fn take<T: DeserializeOwned>(front: &mut FrontMatter, key: &str) -> Result<Option<T>, String> {
    serde_json::from_value(front.remove(key).unwrap_or_default()).map_err(|error| format!("{key}: {error}"))
}

/// A YAML list, or names with commas between them as agent files write their lists.
fn take_list<T: DeserializeOwned>(front: &mut FrontMatter, key: &str) -> Result<Option<Vec<T>>, String> {
    if let Some(Value::String(names)) = front.get(key) {
        front.insert(key.to_owned(), names.split(',').map(str::trim).collect());
    }
    take(front, key)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_built_in_persona_has_its_scale_and_an_anchored_rubric() {
        use Scale::*;
        let scales = [Percent, Percent, Gaps, Grade, Critical, Stars, Accepted];
        for (name, scale) in Persona::built_in_names().zip(scales) {
            let persona = Persona::built_in(name).unwrap();
            assert_eq!((persona.name.as_str(), persona.scale, persona.ignored.len()), (name, scale, 0));
            assert!(persona.prompt.contains("| 90–100 | 5"), "{name}");
        }
    }

    #[test]
    fn an_agent_file_works_and_inherits_the_scale_of_its_namesake() {
        let text = "---\r\nname: ux-critic\r\ndescription: Use it. Examples: user: \"hi\"\r\ntools:\r\n  - Read\r\n\
                    pages: home, order-*\r\n---\r\n\r\nBe harsh.\r\nBe fair.\r\n";
        let persona = Persona::parse("mine", text).unwrap();
        assert_eq!((persona.scale, persona.prompt.as_str()), (Scale::Grade, "Be harsh.\nBe fair."));
        assert_eq!((persona.ignored, persona.pages), (vec![], vec!["home".to_owned(), "order-*".into()]));
    }

    #[test]
    fn an_agent_files_tools_are_honoured_however_they_are_written() {
        let read = |front: &str| Persona::parse("brand", &format!("---\n{front}\n---\nJudge.")).unwrap();
        for front in [
            "tools: Grep, zoom, Bash",
            "tools: [Grep, \"zoom\", Bash] # not Read",
            "tools:\n  - Grep\n  - zoom\n  - Bash",
            "tools:\n  grep: true\n  zoom: true\n  read: false\n  Bash: true",
            "tools: Grep zoom Glob Bash\ndisallowedTools: LS",
        ] {
            let Persona { tools, ignored, .. } = read(front);
            assert_eq!((tools, ignored), ([Tool::Zoom, Tool::Search].into(), vec!["the tool Bash".into()]), "{front}");
        }
        let counts = ["tools: []", "tools: Read(./docs/**)", "name: x"].map(|front| read(front).tools.len());
        assert_eq!(counts, [0, 0, Tool::ALL.len()]);
    }

    #[test]
    fn plain_markdown_is_a_persona_that_gets_all_evidence() {
        let persona = Persona::parse("brand", "Judge the brand.").unwrap();
        assert_eq!(
            (persona.name.as_str(), persona.scale, persona.evidence),
            ("brand", Scale::Percent, Evidence::all())
        );
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, named) in [
            ("---\nscale: marks\n---\nx", "scale: unknown variant `marks`"),
            ("---\nevidence: [video]\n---\nx", "evidence: unknown variant `video`"),
            ("---\nname: a\nx", "no closing ---"),
            ("---\nname: a\n---\n", "no body"),
        ] {
            let message = Persona::parse("brand", text).unwrap_err().message;
            assert!(message.starts_with("persona brand: ") && message.contains(named), "{message}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn our_keys_and_the_body_survive_any_order_and_whatever_other_keys_hold(
            pages in prop::collection::vec("p[a-z]{0,6}-[a-z*]{1,3}", 1..4),
            style in 0..3_usize,
            order in Just([0, 1, 2, 3, 4]).prop_shuffle(),
            foreign in "[ -~é]{0,30}(\n  (scale: gaps|[ -~]{0,20})){0,3}",
            body in "[A-Z][ -~]{0,20}(\n(---|name: other|[ -~]{0,20})){0,4}\\.",
        ) {
            let lists = [format!("[{}]", pages.join(", ")), pages.join(", "), format!("\n- {}", pages.join("\n- "))];
            let entries = [
                "name: 'Brand: new'".into(),
                "scale: stars # of five".into(),
                format!("pages: {}", lists[style]),
                format!("description: {foreign}"),
                format!("color: {foreign}"),
            ];
            let front = order.map(|at: usize| entries[at].as_str()).join("\n");
            let read = Persona::parse("file", &format!("---\n{front}\n---\n\n{body}\n")).unwrap();
            let (name, ignored) = ("Brand: new".into(), vec!["color".into()]);
            let (viewports, tools) = (Viewports::Widest, Tool::ALL.into());
            prop_assert_eq!(read, Persona { name, scale: Scale::Stars, pages, evidence: Evidence::all(), viewports, tools, prompt: body, ignored });
        }

        #[test]
        fn any_front_matter_gives_a_persona_with_its_body_or_a_named_refusal(
            front in "((name|scale|pages|evidence|tools|x)?:? ?[-a-z \\[\\]{}&*!|>'\"#,:é\t]{0,12}\n){0,6}",
        ) {
            match Persona::parse("file", &format!("---\n{front}---\nJudge.")) {
                Ok(persona) => prop_assert!(persona.prompt.ends_with("Judge.")),
                Err(failure) => prop_assert!(failure.message.starts_with("persona file: ")),
            }
        }
    }
}
