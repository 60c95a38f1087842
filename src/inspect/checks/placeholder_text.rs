//! Text that a program left where words or numbers should be.

use std::sync::LazyLock;

use regex::Regex;

use crate::{
    evidence::{Severity, text::clip},
    inspect::{defect::Defect, scene::Scene, wording::pattern},
};

static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\[object [A-Z]\w+\]|\b(?:undefined|NaN|Invalid Date)\b|NaN(?:px|ms)\b|\bInfinity%|[$€£]Infinity\b",
        r"|^null$|\bnull null\b|[,:$€£] ?null[.!]?$|\b(?i:you have|hello|hi|dear|welcome(?: back)?),? null\b"
    ))
});
/// A short line that tells users a fact of their own is no explanation, whatever its grammar.
static PERSONAL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^Your [\w ]{1,24} (?:is|are|was) (?:undefined|NaN)[.!]?$"));
static ABOUT_TEMPLATES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\b(?:insert|variables?|placeholders?|merge (?:tag|field)s?|syntax|such as|for example|e\.g)\b")
});
/// Sentences about these values, as opposed to sentences with one in them.
static PROSE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"(?i)\b(?:is|are|was|were|be|as|an?|the|or|not|left|remains?|returns?|properties of"#,
        r#"|property \S+ of) (?:undefined|NaN)\b"#,
        r#"|\b(?:undefined|NaN) (?:is|or|means|behaviou?r|variable|reference|symbol|method|function|index"#,
        r#"|values?)\b|["'“‘`](?:undefined|NaN|\[object)"#
    ))
});
static TEMPLATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\{\{[^{}]*\w[^{}]*\}\}|\{%.+?%\}|<%=.+?%>|[$%]\{[\w.]+\}|%\(\w+\)[sd]|%![sdv]\(\w+|<no value>")
});
static MISSING_KEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?i)translation missing: ?[\w.]+|\[missing "[\w.]+" translation\]|\?\?\?[\w.]+\?\?\?"#)
});
static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[a-z][a-zA-Z_]+(?:[.:][a-zA-Z][a-zA-Z_\d]+)+$"));
/// Keys that nothing else looks like: `common.save`, `CHECKOUT.PAY_NOW`, `dialog.button.ok`.
static SURE_KEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:(?:common|general|buttons?|btn|actions?|labels?)\.(?:save|cancel|submit|close|delete|edit|back|next|yes|no|search)",
        r"|[A-Z][A-Z_]+(?:\.[A-Z]+)*\.[A-Z]+_[A-Z_]+|[a-z][a-zA-Z_.]+\.ok)$"
    ))
});
/// Hosts, files and packages have dots too.
static NOT_A_KEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:www|com|org|net|io|java|javax)\.|\.(?:[a-z]{2}|com|org|net|edu|gov|dev|app|info|biz|xyz|cloud",
        r"|tech|store|shop|online|site|website|blog|news|live|world|digital|studio|agency|design|email|network|systems",
        r"|local|localhost|internal|test|example|svc",
        r"|html?|s?css|[jt]sx|[mc]js|json|ya?ml|toml|xml|txt|csv|pdf|png|jpe?g|gif|svg|webp|zip|tar|log|ini",
        r"|conf|lock|exe|docx?|xlsx?|php|cpp|java|sql|mp[34]|mod|sum|tmpl|vue)$"
    ))
});
static CODE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:code|pre|kbd|samp|var|tt)$|(?i:\bhljs\b|codemirror|monaco|\bace_|\blanguage-)"));

/// How much of the text a finding quotes.
const QUOTED: usize = 60;
/// The element that gives text its role is within this many levels around it.
const ROLE_DEPTH: usize = 3;
/// A sum of money is shorter than this many bytes.
const MAX_SUM: usize = 16;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let lines = scene
        .paragraphs()
        .filter(|lines| !scene.element(lines[0].element).is_pseudo())
        .map(|lines| (lines[0].element, lines.iter().fold(lines[0].shown, |all, line| all.union(&line.shown))));
    let own = lines.map(|(index, rect)| (index, rect, scene.element(index).text.as_str()));
    let unboxed = (0..scene.nodes.len()).flat_map(|index| {
        let texts = [scene.element(index).icon.as_str(), scene.element(index).attribute("placeholder")];
        texts
            .into_iter()
            .filter(|text| !text.is_empty())
            .filter_map(move |text| Some((index, scene.shown(index)?, text)))
    });
    let report = |(index, rect, text): (usize, _, &str)| {
        let (kind, found, advice) = classify(scene, index, text).filter(|_| !is_code(scene, index, text))?;
        let description =
            format!("The page shows {kind}, '{}', in {}", clip(found, QUOTED), scene.layout.describe(index));
        let defect = Defect::new(Severity::Medium, format!("{kind} in {}", scene.layout.signature(index)), description);
        Some(defect.at(index, rect).measured(format!("'{}' in visible text", clip(found, QUOTED))).advise(advice))
    };
    own.chain(unboxed).filter_map(report).collect()
}

fn classify<'t>(scene: &Scene, index: usize, text: &'t str) -> Option<(&'static str, &'t str, &'static str)> {
    if let Some(found) = raw_value(text) {
        return Some((
            "a raw value",
            found,
            "Handle the missing or unformatted value before it is rendered, and show a fallback.",
        ));
    }
    let element = scene.element(index);
    // What is typed in a field, or offered as an example, may be a template or a key on purpose.
    if matches!(element.tag.as_str(), "input" | "textarea") && !matches!(element.attribute("type"), "submit" | "button")
    {
        return None;
    }
    if let Some(found) = TEMPLATE.find(text).filter(|_| !ABOUT_TEMPLATES.is_match(text)) {
        return Some((
            "a raw template",
            found.as_str(),
            "Pass this text through the template engine, and give it the variable.",
        ));
    }
    let is_in = |tags: &[&str]| {
        scene.layout.lineage(index).take(ROLE_DEPTH).any(|up| tags.contains(&scene.element(up).tag.as_str()))
    };
    let is_caption = is_in(&["button", "input", "label", "legend", "h1", "h2", "h3", "nav"]);
    // On a page with code samples, dotted names in headings and links are the API that it describes.
    let is_manual = || scene.layout.elements.iter().any(|element| element.tag == "pre");
    let is_key = is_key(text, is_caption)
        && (is_caption || !is_in(&["td", "dd", "dt"]))
        && (is_in(&["button", "input", "label"]) || !is_manual());
    let found = MISSING_KEY.find(text).map(|found| found.as_str()).or(is_key.then_some(text))?;
    Some(("an untranslated key", found, "Add this key to the translations of this locale, or correct its spelling."))
}

fn raw_value(text: &str) -> Option<&str> {
    VALUE.find(text).filter(|_| PERSONAL.is_match(text) || !PROSE.is_match(text)).map(|found| found.as_str())
}

/// Two plain words with a dot may be a user's name, so a key needs three, or a compound word in a caption.
fn is_key(text: &str, is_caption: bool) -> bool {
    let is_compound = text.contains(|character: char| character == '_' || character.is_ascii_uppercase());
    let is_long_enough = text.matches('.').count() >= 2 || (is_caption && is_compound);
    SURE_KEY.is_match(text) || (KEY.is_match(text) && !NOT_A_KEY.is_match(text) && is_long_enough)
}

fn is_code(scene: &Scene, index: usize, text: &str) -> bool {
    let is_editable =
        |up: usize| scene.element(up).attributes.get("contenteditable").is_some_and(|value| value != "false");
    // Sums of money are often set in the font of code.
    let is_sum = text.len() < MAX_SUM && text.contains(['$', '€', '£']) && text.contains("NaN");
    (scene.style(index).font_family.contains("monospace") && !is_sum)
        || scene.layout.lineage(index).any(|up| scene.is_named(up, &CODE) || is_editable(up))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_in_a_sentence_is_told_from_a_sentence_about_the_value() {
        for text in [
            "Hello, undefined!",
            "$NaN",
            "undefined items",
            "Ship to [object Object]",
            "Welcome, null",
            "You have null orders",
            "Your balance is NaN",
        ] {
            assert!(raw_value(text).is_some(), "{text}");
        }
        for text in ["The order is undefined.", "Avoid undefined behaviour", "null and void", "NaNoWriMo"] {
            assert_eq!(raw_value(text), None, "{text}");
        }
    }

    #[test]
    fn hosts_files_and_names_are_not_translation_keys() {
        assert!(is_key("checkout.button.pay", false) && is_key("cart.add_item", true));
        assert!(["common.save", "CHECKOUT.PAY_NOW", "checkout.form.ok"].iter().all(|text| is_key(text, false)));
        for text in [
            "status.acme.tech",
            "README.MD",
            "shop.example.com",
            "jquery.min.js",
            "ada.lovelace",
            "org.apache.commons",
            "v1.2.3",
        ] {
            assert!(!is_key(text, true), "{text}");
        }
    }
}
