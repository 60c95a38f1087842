//! Which words of a text that differs between two loads are the same on both, and so must be in the baseline too.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use regex::Regex;

use crate::{diff::sequence, evidence::page::Layout};

/// Numbers with their separators, words, and single signs. Scripts with no spaces have a word to a character.
fn tokens(text: &str) -> Vec<&str> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\d+(?:[.,]\d+)*\b|[\w&&[^\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]+|\S").expect("a valid pattern")
    });
    TOKEN.find_iter(text).map(|found| found.as_str()).collect()
}

fn is_number(token: &str) -> bool {
    token.contains(char::is_numeric)
}

/// The places in `a` and in `b` of the tokens that they share, in order.
fn shared(a: &[&str], b: &[&str]) -> Vec<(usize, usize)> {
    let [a, b] = [a, b].map(|tokens| tokens.iter().map(sequence::hash).collect::<Vec<_>>());
    let found = sequence::common(&a, &b).into_iter();
    found.flat_map(|it| (0..it.length).map(move |at| (it.before + at, it.after + at))).collect()
}

/// Whether two loads can both be right. A text that is gone on one, or a number that is a word, is broken there.
pub fn may_vary(one: &str, other: &str) -> bool {
    let (one, other) = (tokens(one), tokens(other));
    let numbers = |tokens: &[&str]| tokens.iter().filter(|token| is_number(token)).count();
    let is_one_form =
        one.len().abs_diff(other.len()) <= 1 && shared(&one, &other).len() + 1 >= one.len().min(other.len());
    !one.is_empty() && !other.is_empty() && (!is_one_form || numbers(&one) == numbers(&other))
}

/// Whether the second load bears out the baseline against the first: it has the baseline's price, as an old pod would,
/// or the baseline's sentence with a figure, where the first has perhaps an excuse.
fn is_outvoted(was: &[&str], is: &[&str], again: &[&str]) -> bool {
    static CURRENCY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(\p{Sc}|USD|EUR|GBP|CHF|kr|zł)$").expect("a valid pattern"));
    let has_its_form = |text: &[&str]| {
        text.len() == again.len() && text.iter().zip(again).all(|(a, b)| a == b || (is_number(a) && is_number(b)))
    };
    let is_price = again.iter().any(|token| CURRENCY.is_match(token));
    again.iter().any(|token| is_number(token))
        && ((is_price && was == again) || (has_its_form(was) && !is.iter().any(|token| is_number(token))))
}

/// Whether the text `was` differs from `is` only where `again`, the text of a second load, does.
pub fn agree(was: &str, is: &str, again: &str) -> bool {
    let [was, is, again] = [was, is, again].map(tokens);
    if is_outvoted(&was, &is, &again) {
        return false;
    }
    let mut held = shared(&is, &again);
    let is_one_sentence = held.len() * 2 >= is.len().max(again.len());
    // Unrelated sentences share small words by chance, and seldom a number.
    held.retain(|&(at, _)| is_one_sentence || is_number(is[at]));
    let (mut reached, mut next) = (BTreeSet::from([0]), (0, 0));
    for (at, twin) in held.into_iter().chain([(is.len(), again.len())]) {
        let (own, other) = (&is[next.0..at], &again[next.1..twin]);
        let are_numbers = own.len() == other.len() && own.iter().chain(other).all(|token| is_number(token));
        reached = match reached.first() {
            None => return false,
            Some(_) if is_one_sentence && are_numbers => {
                let fits =
                    |&end: &usize| was.get(end - own.len()..end).is_some_and(|it| it.iter().all(|it| is_number(it)));
                reached.iter().map(|from| from + own.len()).filter(fits).collect()
            }
            Some(&from) => (from..=was.len()).collect(),
        };
        reached = reached.into_iter().filter(|&from| was.get(from) == is.get(at)).map(|from| from + 1).collect();
        next = (at + 1, twin + 1);
    }
    !reached.is_empty() && !was.is_empty()
}

/// The texts of a layout, by what their elements have in common with their like: a column of a list or a table.
pub struct Columns<'a> {
    layout: &'a Layout,
    members: HashMap<(String, String, u32), Vec<usize>>,
}

impl<'a> Columns<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let mut columns = Self { layout, members: HashMap::new() };
        for index in (0..layout.elements.len()).filter(|&index| !layout.elements[index].text.is_empty()) {
            columns.members.entry(columns.key(index)).or_default().push(index);
        }
        columns
    }

    fn key(&self, index: usize) -> (String, String, u32) {
        let elements = &self.layout.elements;
        let cell = self.layout.lineage(index).find(|&up| elements[up].tag == "td").map_or(0, |up| elements[up].nth);
        (self.layout.parent(index).map(|up| elements[up].kind(1)).unwrap_or_default(), elements[index].kind(1), cell)
    }

    /// The elements of this layout, each beside one of `before`, whose text has moved between two loads at most, and is
    /// new since `before`. That is a new price in a shuffled list. A column that is mostly new is a feed.
    pub fn news(&self, before: &Self, again: &Self) -> Vec<(usize, usize)> {
        let mut news = Vec::new();
        for (key, members) in &self.members {
            let (Some(were), Some(twins)) = (before.members.get(key), again.members.get(key)) else { continue };
            let texts = |of: &Self, members: &[usize]| -> BTreeSet<String> {
                members.iter().map(|&at| of.layout.elements[at].text.clone()).collect()
            };
            let [old, own, other] = [texts(before, were), texts(self, members), texts(again, twins)];
            let held: Vec<_> = own.intersection(&other).collect();
            let is_constant = own == other;
            if is_constant || held.iter().filter(|&&text| old.contains(text)).count() * 2 > held.len() {
                let gone = were.iter().find(|&&was| !own.contains(&before.layout.elements[was].text));
                let is_new = |&&is: &&usize| {
                    let text = &self.layout.elements[is].text;
                    other.contains(text) && !old.contains(text)
                };
                news.extend(members.iter().filter(is_new).map(|&is| (*gone.unwrap_or(&were[0]), is)));
            }
        }
        news.sort_unstable_by_key(|&(_, is)| is);
        news
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_that_differ_between_loads_may_differ_from_the_baseline() {
        let (is, again) = ("104 people saw this at $12.50 today", "1,105 people saw this at $12.50 today");
        assert!(agree("9 people saw this at $12.50 today", is, again));
        for was in [
            "9 people saw this at $11.50 today",
            "9 people saw this at $12.50",
            "Sale! 9 people saw this at $12.50 today",
        ] {
            assert!(!agree(was, is, again), "{was}");
        }
        assert!(agree("Birds fly", "The cat sat on the mat", "A dog is on a roll"));
        assert!(!agree("Fresh bread for 5", "Ripe red plums for 6", "Sweet green pears for 6"));
        assert!(agree("7", "8", "9") && !agree("", "8", "9"));
    }

    #[test]
    fn a_text_or_a_number_that_one_load_lacks_does_not_merely_vary() {
        assert!(may_vary("12 orders", "13 orders") && may_vary("Try our 3 new teas", "Free delivery on Fridays"));
        assert!(!may_vary("12 orders", "") && !may_vary("Total: 12", "Total: error") && !may_vary("$12", "$"));
    }
}
