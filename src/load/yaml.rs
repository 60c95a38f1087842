//! YAML documents as JSON values that remember their lines.

use std::{collections::HashMap, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;
use serde_saphyr::Spanned;

pub struct Document {
    pub value: Value,
    /// By path, such as `spec.pages[0].name`.
    lines: HashMap<String, u64>,
}

/// `name` within `parent`, as paths are written in messages.
pub fn child(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}

impl Document {
    /// The documents of a file, with the items of a `List` (as `kubectl get -o yaml` prints it) standing for it.
    pub fn parse_all(mut bytes: &[u8]) -> Result<Vec<Self>, serde_saphyr::Error> {
        let roots: Vec<Spanned<Node>> = serde_saphyr::read(&mut bytes).collect::<Result<_, _>>()?;
        Ok(roots.into_iter().flat_map(unlist).map(Self::from).collect())
    }

    /// The line of `path`, or of its nearest parent that is in the file.
    pub fn line(&self, mut path: &str) -> u64 {
        while !path.is_empty() && !self.lines.contains_key(path) {
            path = &path[..path.rfind(['.', '[']).unwrap_or(0)];
        }
        self.lines[path]
    }
}

impl From<Spanned<Node>> for Document {
    fn from(root: Spanned<Node>) -> Self {
        let mut lines = HashMap::from([(String::new(), root.defined.line())]);
        Self { value: flatten(root.value, Some(""), &mut lines), lines }
    }
}

fn unlist(root: Spanned<Node>) -> Vec<Spanned<Node>> {
    let is_list = |(key, node): &(Spanned<String>, Spanned<Node>)| {
        key.value == "kind" && matches!(&node.value, Node::Scalar(Value::String(kind)) if kind.ends_with("List"))
    };
    match root.value {
        Node::Map(fields) if fields.iter().any(is_list) => {
            let items = fields.into_iter().find(|(key, _)| key.value == "items").map(|(_, items)| items.value);
            if let Some(Node::List(items)) = items { items } else { Vec::new() }
        }
        _ => vec![root],
    }
}

/// No field has a longer path. Below one that is, lines are not kept, since each would repeat it.
const LONGEST_PATH: usize = 512;

fn flatten(node: Node, path: Option<&str>, lines: &mut HashMap<String, u64>) -> Value {
    let mut place = |path: Option<String>, line: u64, node: Node| {
        let value = flatten(node, path.as_deref().filter(|path| path.len() <= LONGEST_PATH), lines);
        lines.extend(path.map(|path| (path, line)));
        value
    };
    match node {
        Node::Scalar(value) => value,
        Node::List(items) => items
            .into_iter()
            .enumerate()
            .map(|(n, item)| place(path.map(|path| format!("{path}[{n}]")), item.defined.line(), item.value))
            .collect(),
        // As in the API server, a key with no value is a key that was not given.
        Node::Map(fields) => fields
            .into_iter()
            .map(|(key, node)| {
                (key.value.clone(), place(path.map(|path| child(path, &key.value)), key.defined.line(), node.value))
            })
            .filter(|(_, value)| !value.is_null())
            .collect(),
    }
}

enum Node {
    Scalar(Value),
    List(Vec<Spanned<Node>>),
    Map(Vec<(Spanned<String>, Spanned<Node>)>),
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

macro_rules! scalars {
    ($($method:ident: $type:ty),+) => {$(
        fn $method<E>(self, value: $type) -> Result<Node, E> {
            Ok(Node::Scalar(value.into()))
        }
    )+};
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a YAML value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Map)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_key_is_kept_once_however_many_items_it_has() {
        let key = "k".repeat(1000);
        let document =
            super::Document::parse_all(format!("a: 1\n{key}: [{}]", "1,".repeat(100)).as_bytes()).unwrap().remove(0);
        assert_eq!((document.lines.len(), document.line(&format!("{key}[7]"))), (3, 2));
    }
}
