//! Chooses among addresses so that every kind is taken before any is taken twice.

use std::collections::HashMap;

/// Pages such as `/checkout` have no section to share, and are seldom of one kind, so this many count as one.
const TOP_LEVEL_TURN: u32 = 10;
const TOP_LEVEL: &str = "section  1";

/// Addresses in the order in which they were found, and how many of each kind have been taken.
#[derive(Default)]
pub struct Sample {
    /// For each address that waits: its number, its kind and its section.
    waiting: Vec<(usize, [usize; 2])>,
    groups: HashMap<String, usize>,
    taken: Vec<u32>,
}

impl Sample {
    pub fn offer(&mut self, number: usize, address: &str) {
        let groups = groups_of(address).map(|name| {
            let next = self.groups.len();
            *self.groups.entry(name).or_insert(next)
        });
        self.taken.resize(self.groups.len(), 0);
        self.waiting.push((number, groups));
    }

    /// The earliest address of the kind, and then of the section, that has been taken least.
    pub fn take(&mut self) -> Option<usize> {
        let top = self.groups.get(TOP_LEVEL).copied();
        let turn = |group: usize| self.taken[group] / if Some(group) == top { TOP_LEVEL_TURN } else { 1 };
        let rank = |&at: &usize| self.waiting[at].1.map(turn);
        let (number, groups) = self.waiting.remove((0..self.waiting.len()).min_by_key(rank)?);
        groups.into_iter().for_each(|group| self.taken[group] += 1);
        Some(number)
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }
}

/// The kind, `orders/*/items`, and the section, `orders/` at that depth. Names cannot be told from routes, so
/// `/products/oak` is a kind of its own, and only its section keeps it from crowding out the others.
fn groups_of(address: &str) -> [String; 2] {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let is_id = |part: &str| part.contains(|c: char| c.is_ascii_digit()) || part.matches(['-', '_']).count() >= 2;
    let parts = path.split(['/', '#']).filter(|part| !part.is_empty());
    let mut parts: Vec<&str> = parts.map(|part| if is_id(part) { "*" } else { part }).collect();
    let depth = parts.len();
    // A language or a version comes before the section.
    let is_prefix = |part: &&str| part.len() <= 2 || (part.len() == 5 && part.as_bytes()[2] == b'-');
    let lead = usize::from(depth > 2 && parts.first().is_some_and(is_prefix));
    parts.iter_mut().take(depth.saturating_sub(1)).skip(lead + 1).for_each(|part| *part = "*");
    let keys: Vec<&str> = query.split('&').filter_map(|pair| pair.split('=').next()).collect();
    let section = parts.iter().take(depth.saturating_sub(1).min(lead + 1)).copied().collect::<Vec<_>>().join("/");
    [format!("kind {}?{}", parts.join("/"), keys.join("&")), format!("section {section} {depth}")]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(count: usize, addresses: &[String]) -> Vec<&str> {
        let mut sample = Sample::default();
        addresses.iter().enumerate().for_each(|(number, address)| sample.offer(number, address));
        (0..count).filter_map(|_| sample.take()).map(|number| addresses[number].as_str()).collect()
    }

    #[test]
    fn every_kind_is_taken_before_one_is_repeated() {
        let names = (b'a'..=b'z').map(|letter| format!("/products/oak{}", letter as char));
        let numbered =
            (0..99).flat_map(|n| [format!("/orders/{n}"), format!("/list?page={n}"), format!("/orders/{n}/items")]);
        let addresses: Vec<String> =
            names.chain(numbered).chain(["/checkout".into(), "/help/returns".into()]).collect();
        let expected = [
            "/products/oaka",
            "/orders/0",
            "/list?page=0",
            "/orders/0/items",
            "/checkout",
            "/help/returns",
            "/products/oakb",
        ];
        assert_eq!(first(7, &addresses), expected);
    }
}
