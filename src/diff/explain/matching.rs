//! Works out which element of the earlier layout each element of the later one is.

use std::{collections::HashMap, ops::Range};

use crate::{
    diff::sequence::{self, hash},
    evidence::page::Layout,
};

/// Ways to recognise an element among its siblings, the surest first: all that is in it, its own name,
/// the tags in it, its own tag.
const KEYS: usize = 4;

/// A layout as a tree, under a root that is numbered after its last element.
struct Tree {
    children: Vec<Vec<usize>>,
    keys: Vec<[u64; KEYS]>,
}

impl Tree {
    fn new(layout: &Layout) -> Self {
        let root = layout.elements.len();
        let mut tree = Self { children: vec![Vec::new(); root + 1], keys: vec![[0; KEYS]; root] };
        (0..root).for_each(|index| tree.children[layout.parent(index).unwrap_or(root)].push(index));
        for (index, element) in layout.elements.iter().enumerate().rev() {
            let within =
                |key: usize| tree.children[index].iter().map(|&child| tree.keys[child][key]).collect::<Vec<_>>();
            tree.keys[index] = [
                hash((&element.tag, &element.text, element.attribute("id"), within(0))),
                hash((&element.tag, element.attribute("id"), element.attribute("class"))),
                hash((&element.tag, within(2))),
                hash(&element.tag),
            ];
        }
        tree
    }
}

/// Each element's counterpart, if it has one.
pub struct Matching {
    pub in_after: Vec<Option<usize>>,
    pub in_before: Vec<Option<usize>>,
    by_place: bool,
}

impl Matching {
    pub fn new(before: &Layout, after: &Layout) -> Self {
        Self::find(before, after, false)
    }

    /// Pairs siblings in their order if they have the same tags, since live texts are equal only by chance.
    pub fn by_place(before: &Layout, after: &Layout) -> Self {
        Self::find(before, after, true)
    }

    /// Each earlier element with its later one, in the order of the later.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.in_before.iter().enumerate().filter_map(|(is, was)| Some(((*was)?, is)))
    }

    fn find(before: &Layout, after: &Layout, by_place: bool) -> Self {
        let (old, new) = (Tree::new(before), Tree::new(after));
        let mut matching =
            Self { in_after: vec![None; old.keys.len()], in_before: vec![None; new.keys.len()], by_place };
        matching.descend(&old, &new, (old.keys.len(), new.keys.len()));

        // What was reordered, or given another parent, is known by its contents.
        let mut strays: HashMap<u64, Option<usize>> = HashMap::new();
        for index in (0..old.keys.len()).filter(|&index| matching.in_after[index].is_none()) {
            strays.entry(old.keys[index][0]).and_modify(|only| *only = None).or_insert(Some(index));
        }
        for is in 0..new.keys.len() {
            let element = &after.elements[is];
            let has_contents =
                !new.children[is].is_empty() || !element.text.is_empty() || !element.attribute("id").is_empty();
            if let Some(&Some(was)) = strays.get(&new.keys[is][0])
                && has_contents
                && matching.pair(was, is)
            {
                matching.descend(&old, &new, (was, is));
            }
        }
        matching
    }

    /// Pairs the two unless either is taken, and says whether it did.
    fn pair(&mut self, was: usize, is: usize) -> bool {
        let free = self.in_after[was].is_none() && self.in_before[is].is_none();
        if free {
            (self.in_after[was], self.in_before[is]) = (Some(is), Some(was));
        }
        free
    }

    fn descend(&mut self, old: &Tree, new: &Tree, from: (usize, usize)) {
        let mut parents = vec![from];
        while let Some((was, is)) = parents.pop() {
            let (were, are) = (&old.children[was], &new.children[is]);
            let is_in_place = self.by_place
                && were.iter().map(|&at| old.keys[at][KEYS - 1]).eq(are.iter().map(|&at| new.keys[at][KEYS - 1]));
            let pairs = siblings(old, new, were, are, if is_in_place { KEYS - 1 } else { 0 });
            parents.extend(pairs.into_iter().filter(|&(was, is)| self.pair(was, is)));
        }
    }
}

/// Pairs two lists of siblings by `key`, and those left between the pairs by the keys after it.
fn siblings(old: &Tree, new: &Tree, were: &[usize], are: &[usize], key: usize) -> Vec<(usize, usize)> {
    if key == KEYS || were.is_empty() || are.is_empty() {
        return Vec::new();
    }
    let keys = |tree: &Tree, list: &[usize]| list.iter().map(|&index| tree.keys[index][key]).collect::<Vec<_>>();
    let rest = |b: Range<usize>, a: Range<usize>| siblings(old, new, &were[b], &are[a], key + 1);
    let (mut pairs, mut b, mut a) = (Vec::new(), 0, 0);
    for found in sequence::common(&keys(old, were), &keys(new, are)) {
        pairs.extend(rest(b..found.before, a..found.after));
        pairs.extend((0..found.length).map(|at| (were[found.before + at], are[found.after + at])));
        (b, a) = (found.before + found.length, found.after + found.length);
    }
    pairs.extend(rest(b..were.len(), a..are.len()));
    pairs
}
