//! The word that names a failure, and what follows from it.

mod list;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, fmt};

pub use list::{Reason, TOPICS};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What happens to the work that a failure reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The same work may succeed if it is simply done again.
    Retry,
    /// The cause may clear by itself, so it holds the work up until a deadline.
    Wait,
    /// The work ends. A request that was worth repeating has been repeated by then.
    Stop,
}

/// A section of the troubleshooting page.
pub struct Topic {
    pub title: &'static str,
    pub introduction: &'static str,
    pub entries: &'static [Entry],
}

/// Reasons that have the same class and the same advice.
pub struct Entry {
    pub reasons: &'static [Reason],
    pub class: Class,
    pub cause: &'static str,
    pub advice: &'static str,
}

/// A word from another version of Sightline or from Kubernetes. Only [`Reason::named`] makes one, so it is never the
/// word of a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWord(String);

impl Reason {
    /// The reason that is written as `word`.
    pub fn named(word: &str) -> Self {
        let known = entries().flat_map(|entry| entry.reasons).find(|reason| reason.as_str() == word);
        known.cloned().unwrap_or_else(|| Self::Unknown(UnknownWord(word.to_owned())))
    }

    pub fn class(&self) -> Class {
        self.entry().map_or(Class::Stop, |entry| entry.class)
    }

    /// What to do about it, as Markdown.
    pub fn advice(&self) -> Option<&'static str> {
        self.entry().map(|entry| entry.advice)
    }

    fn entry(&self) -> Option<&'static Entry> {
        entries().find(|entry| entry.reasons.contains(self))
    }
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    TOPICS.iter().flat_map(|topic| topic.entries)
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Reason {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|word| Self::named(&word))
    }
}

/// Any string: a schema that listed the words would refuse those of a later version.
impl JsonSchema for Reason {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}
