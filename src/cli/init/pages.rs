//! Chooses a starter review's pages, and names them.

use std::collections::HashSet;

use super::starter::slug;

pub const MOST_PAGES: usize = 8;

fn parts(path: &str) -> Vec<&str> {
    path.split('?').next().unwrap_or_default().split(['/', '#', '!']).filter(|part| !part.is_empty()).collect()
}

fn is_id(part: &str) -> bool {
    part.chars().all(|c| c.is_ascii_digit()) || (part.len() >= 7 && part.contains(|c: char| c.is_ascii_digit()))
}

/// One path for each kind of address. Those with no query come first, since a query mostly sorts or filters a page.
pub fn choose(paths: &[String]) -> Vec<String> {
    let (plain, with_query): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| *path == &paths[0] || !path.contains('?'));
    let kind =
        |path: &str| Vec::from_iter(parts(path).into_iter().map(|it| if is_id(it) { "*" } else { it })).join("/");
    let mut kinds = HashSet::new();
    plain.into_iter().chain(with_query).filter(|path| kinds.insert(kind(path))).take(MOST_PAGES).cloned().collect()
}

/// A name for each path: `/orders/12` is `order`, and `/USER` is `profile`.
pub fn names(paths: &[String], user: Option<&str>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for path in paths {
        let (parts, mut words) = (parts(path), Vec::<&str>::new());
        for (at, part) in parts.iter().enumerate() {
            match words.last_mut() {
                Some(list) if is_id(part) => *list = singular(list),
                _ if Some(*part) == user => words.extend((at + 1 == parts.len()).then_some("profile")),
                _ => words.push(part),
            }
        }
        let name = slug(&words[words.len().saturating_sub(3)..].join("-"), "home");
        names.push(if names.contains(&name) { format!("{name}-{}", names.len() + 1) } else { name });
    }
    names
}

fn singular(word: &str) -> &str {
    let is_irregular = ["ss", "us", "ies", "sses", "xes", "hes", "news"].iter().any(|ending| word.ends_with(ending));
    word.strip_suffix('s').filter(|_| !is_irregular).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_address_is_taken_once_and_named_for_what_it_shows() {
        let found = ["/", "/?sort=new", "/ada", "/ada/shop/issues/1", "/ada/shop/issues/2", "/find?q=a", "/-/admin"];
        let chosen = choose(&found.map(String::from));
        assert_eq!(chosen, ["/", "/ada", "/ada/shop/issues/1", "/-/admin", "/find?q=a"]);
        assert_eq!(names(&chosen, Some("ada")), ["home", "profile", "shop-issue", "admin", "find"]);
    }
}
