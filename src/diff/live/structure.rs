//! The comparison by layout. Style and structure count, but not the words, the pictures or the number of like rows.
//!
//! Like elements are compared as groups. A look or a part that the earlier group never had is a change, and so is the
//! loss of a part that all of it had.

use std::collections::{HashMap, HashSet};

use super::look;
use crate::{
    diff::explain::edits::{Edit, What},
    evidence::page::Layout,
};

/// These are rows even if there is only one.
const ROWS: [&str; 7] = ["tr", "li", "article", "dt", "dd", "row", "listitem"];
/// Each of these counts, however like its neighbour it is.
const NEVER_ROWS: [&str; 9] = ["td", "th", "cell", "gridcell", "columnheader", "button", "input", "select", "textarea"];

/// For each element of a group, its children of one kind.
type Families = Vec<Vec<usize>>;

pub struct Structure<'a> {
    layouts: [&'a Layout; 2],
    children: [Vec<Vec<usize>>; 2],
    kinds: [Vec<String>; 2],
}

impl<'a> Structure<'a> {
    pub fn new(layouts: [&'a Layout; 2]) -> Self {
        let children = layouts.map(|layout| {
            let mut children = vec![Vec::new(); layout.elements.len()];
            (0..children.len()).for_each(|at| layout.parent(at).into_iter().for_each(|up| children[up].push(at)));
            children
        });
        Self { layouts, children, kinds: layouts.map(|it| it.elements.iter().map(|at| at.kind(1)).collect()) }
    }

    pub fn children(&self, side: usize, index: usize) -> &[usize] {
        &self.children[side][index]
    }

    /// What has changed in the element that was `was` and is `is`.
    pub fn changes(&self, was: usize, is: usize) -> Vec<Edit> {
        let (mut edits, mut groups) = (Vec::new(), vec![[vec![was], vec![is]]]);
        while let Some(group) = groups.pop() {
            edits.extend(self.new_looks(&group).chain(self.lost_text(&group)).chain(self.new_order(&group)));
            for kind in self.kinds_within(&group) {
                for [old, new] in self.parts(&group, kind) {
                    let members = [old.concat(), new.concat()];
                    let bereft = new.iter().position(Vec::is_empty).filter(|_| old.iter().all(|it| !it.is_empty()));
                    if let Some(parent) = bereft {
                        let mut edit = Edit::new(What::Removed, self.layouts, [Some(members[0][0]), None]);
                        edit.around = vec![group[1][parent]];
                        edits.push(edit);
                    }
                    match (members[0].first(), members[1].first()) {
                        (None, Some(&is)) => edits.push(Edit::new(What::Inserted, self.layouts, [None, Some(is)])),
                        (Some(_), Some(_)) => groups.push(members),
                        (_, None) => {}
                    }
                }
            }
        }
        edits
    }

    fn edit(&self, what: What, was: usize, is: usize) -> Edit {
        Edit::new(what, self.layouts, [Some(was), Some(is)])
    }

    fn new_looks(&self, group: &[Vec<usize>; 2]) -> impl Iterator<Item = Edit> {
        let [before, after] = self.layouts;
        let [were, are] = [0, 1].map(|side| {
            let mut seen = HashSet::new();
            let is_news = |&index: &usize| {
                let it = &self.layouts[side].elements[index];
                seen.insert((it.style, it.text.is_empty(), it.icon_color.map(|color| color.to_string())))
            };
            group[side].iter().copied().filter(is_news).collect::<Vec<_>>()
        });
        are.into_iter().filter_map(move |is| {
            let changes = were.iter().map(|&was| Some((look::change((before, was), (after, is), &[])?, was)));
            let size = |(what, _): &(What, usize)| if let What::Style(words) = what { words.len() } else { 0 };
            let (what, was) = changes.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(size)?;
            Some(self.edit(what, was, is))
        })
    }

    fn lost_text(&self, [were, are]: &[Vec<usize>; 2]) -> Option<Edit> {
        let [before, after] = self.layouts;
        let is = *are.iter().find(|&&is| after.elements[is].text.is_empty())?;
        let what = What::Text { was: before.elements[were[0]].text.clone(), is: String::new() };
        were.iter().all(|&was| !before.elements[was].text.is_empty()).then(|| self.edit(what, were[0], is))
    }

    /// Parts that each side has once must keep their order.
    fn new_order(&self, group: &[Vec<usize>; 2]) -> Option<Edit> {
        let family = |side: usize, kind: &str| self.family(side, group[side][0], kind);
        let only = |&is: &usize| match [0, 1].map(|side| family(side, &self.kinds[1][is])) {
            [old, new] if old.len() == 1 && new.len() == 1 && !self.is_row(1, is) => Some((old[0], is)),
            _ => None,
        };
        let mut seen = HashSet::new();
        let firsts = self.children[1][group[1][0]].iter().filter(|&&is| seen.insert(&self.kinds[1][is]));
        let pairs: Vec<_> = firsts.filter_map(only).collect();
        pairs.windows(2).find(|two| two[0].0 > two[1].0).map(|two| self.edit(What::Moved, two[0].0, two[0].1))
    }

    fn kinds_within(&self, group: &[Vec<usize>; 2]) -> Vec<&str> {
        let of_side = |side: usize| {
            let children = group[side].iter().flat_map(move |&parent| &self.children[side][parent]);
            children.map(move |&child| self.kinds[side][child].as_str())
        };
        let mut seen = HashSet::new();
        of_side(1).chain(of_side(0)).filter(|&kind| seen.insert(kind)).collect()
    }

    fn family(&self, side: usize, parent: usize, kind: &str) -> Vec<usize> {
        self.children[side][parent].iter().copied().filter(|&child| self.kinds[side][child] == kind).collect()
    }

    /// The group's children of one kind: all together if they are rows, and otherwise the first, the second and so on.
    fn parts(&self, group: &[Vec<usize>; 2], kind: &str) -> Vec<[Families; 2]> {
        let families: [Families; 2] =
            [0, 1].map(|side| group[side].iter().map(|&parent| self.family(side, parent, kind)).collect());
        if self.are_rows(&families) {
            return vec![families];
        }
        let nth = |side: &Families, n: usize| side.iter().map(|it| it.get(n).copied().into_iter().collect()).collect();
        let most = families.iter().flatten().map(Vec::len).max().unwrap_or(0);
        (0..most).map(|n| [nth(&families[0], n), nth(&families[1], n)]).collect()
    }

    fn are_rows(&self, families: &[Families; 2]) -> bool {
        let all = || (0..2).flat_map(|side| families[side].iter().map(move |family| (side, family)));
        let Some((side, one)) = all().find_map(|(side, family)| Some((side, *family.first()?))) else { return false };
        // The same number in every row are columns.
        let is_regular = |side: &Families| side.len() > 1 && side.iter().all(|family| family.len() == side[0].len());
        let may_be_rows = !self.is_one_of(&NEVER_ROWS, side, one) && !families.iter().all(is_regular);
        self.is_row(side, one) || (may_be_rows && all().any(|(side, family)| self.are_mostly_alike(side, family)))
    }

    fn is_row(&self, side: usize, index: usize) -> bool {
        self.is_one_of(&ROWS, side, index)
    }

    fn is_one_of(&self, names: &[&str], side: usize, index: usize) -> bool {
        let element = &self.layouts[side].elements[index];
        names.contains(&element.tag.as_str()) || names.contains(&element.attribute("role"))
    }

    /// Boxes are alike by their parts, and plain texts by their style.
    fn are_mostly_alike(&self, side: usize, family: &[usize]) -> bool {
        let mut counts = HashMap::<_, usize>::new();
        for &index in family {
            let parts: Vec<_> = self.children[side][index].iter().map(|&child| &self.kinds[side][child]).collect();
            let style = parts.is_empty().then_some(self.layouts[side].elements[index].style);
            *counts.entry((parts, style)).or_default() += 1;
        }
        counts.into_values().any(|count| count > 1 && count * 2 >= family.len())
    }
}
