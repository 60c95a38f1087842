//! A page's repeated structures: like siblings, the same place in each of them, and the fields of a form.

use std::collections::BTreeMap;

use super::{
    Item, Shape, Structure,
    items::{into_rows, is_side_by_side},
};

/// With fewer, there is no telling which is the odd one.
const MIN_MEMBERS: usize = 3;
/// This share of a group must agree for the others to be odd.
const MAJORITY: f64 = 0.66;
/// Lengths that differ by no more than this are the same length, rounded differently.
const SAME: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Across,
    Down,
}

pub struct Group {
    pub direction: Direction,
    /// In that direction.
    pub members: Vec<Item>,
    /// The members have one parent, so that the gaps between them mean something.
    pub siblings: bool,
}

/// The index of a value that most of the values share.
pub fn usual(values: &[f64]) -> Option<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    // Whatever a majority shares, the median has.
    let median = *order.get(order.len() / 2)?;
    let agrees = |&index: &usize| (values[index] - values[median]).abs() <= SAME;
    let count = (0..values.len()).filter(agrees).count();
    (0..values.len()).find(agrees).filter(|_| count >= 2 && count as f64 >= values.len() as f64 * MAJORITY)
}

pub fn find(page: &Structure) -> Vec<Group> {
    // Blocks of different kinds share their edges too, when they are stacked.
    let (mut groups, mut stacks) = (Vec::new(), Vec::new());
    for (parent, node) in page.scene.nodes.iter().enumerate().filter(|(_, node)| node.children.len() >= MIN_MEMBERS) {
        // Words that are marked up in a sentence fall where the sentence puts them.
        let is_sentence = !page.scene.element(parent).text.is_empty();
        let in_flow = node.children.iter().filter(|&&child| {
            let style = page.scene.style(child);
            !(style.is_out_of_flow() || (is_sentence && style.is_inline()))
        });
        let items: Vec<Item> = in_flow.filter_map(|&child| page.items[child]).collect();
        for like in sorted_by(items.iter().copied(), |item| page.kind_of(item.element)) {
            groups.extend(arrange(like, true));
        }
        if items.len() >= MIN_MEMBERS
            && items.iter().any(|item| page.kind_of(item.element) != page.kind_of(items[0].element))
        {
            stacks.extend(arrange(items, false).into_iter().filter(|group| group.direction == Direction::Down));
        }
    }
    let lists = groups.iter().filter(|group| group.direction == Direction::Down);
    let columns: Vec<Group> = lists.flat_map(|list| columns(page, list)).collect();
    groups.extend(columns);
    groups.extend(stacks);
    groups.extend(fields(page));
    groups
}

fn sorted_by<K: Ord>(items: impl Iterator<Item = Item>, key: impl Fn(&Item) -> K) -> impl Iterator<Item = Vec<Item>> {
    let mut sets = BTreeMap::<K, Vec<Item>>::new();
    items.for_each(|item| sets.entry(key(&item)).or_default().push(item));
    sets.into_values().filter(|set| set.len() >= MIN_MEMBERS)
}

/// One group for a list or a bar, and one for each row of a grid.
fn arrange(items: Vec<Item>, siblings: bool) -> Vec<Group> {
    let rows = into_rows(items);
    if rows.iter().all(|row| row.len() == 1) {
        return vec![Group { direction: Direction::Down, members: rows.concat(), siblings }];
    }
    let full = rows.into_iter().filter(|row| row.len() >= MIN_MEMBERS && is_side_by_side(row));
    full.map(|members| Group { direction: Direction::Across, members, siblings }).collect()
}

/// The first, second and further children of a list's members, as the cells of a table's rows are.
fn columns(page: &Structure, list: &Group) -> Vec<Group> {
    let scene = page.scene;
    let siblings = |index: usize| scene.layout.parent(index).map_or(&[][..], |up| &scene.nodes[up].children);
    let cells = list.members.iter().flat_map(|member| &scene.nodes[member.element].children);
    let cells = cells.filter(|&&cell| siblings(cell).len() > 1 && !scene.style(cell).is_inline());
    let place = |item: &Item| {
        let all = siblings(item.element);
        (all.len(), all.binary_search(&item.element).ok(), page.kind_of(item.element))
    };
    sorted_by(cells.filter_map(|&cell| page.items[cell]), place).flat_map(|like| arrange(like, false)).collect()
}

/// The first field on each line of a form.
fn fields(page: &Structure) -> Vec<Group> {
    let scene = page.scene;
    let form = |item: &Item| scene.layout.lineage(item.element).find(|&up| scene.element(up).tag == "form");
    let fields = page.boxes().filter(|part| part.shape == Shape::Field).filter_map(|part| page.items[part.element]);
    let firsts = |fields: Vec<Item>| into_rows(fields).iter().map(|row| row[0]).collect::<Vec<_>>();
    let forms = sorted_by(fields.filter(|field| form(field).is_some()), form).map(firsts);
    let long = forms.filter(|members| members.len() >= MIN_MEMBERS);
    long.map(|members| Group { direction: Direction::Down, members, siblings: false }).collect()
}

impl<'a> Structure<'a> {
    /// What like siblings share. Further classes tend to name a variant or a state.
    pub fn kind_of(&self, index: usize) -> (&'a str, &'a str) {
        let element = self.scene.element(index);
        let first_class = element.attribute("class").split_whitespace().next().filter(|_| element.tag != "li");
        (&element.tag, first_class.unwrap_or_default())
    }

    /// Whether the markup of two items differs down to their text, as that of a current, primary or disabled one does.
    pub fn are_variants(&self, a: &Item, b: &Item) -> bool {
        let markup = |item: &Item| {
            let inner = item.main.letters.map_or(item.main.element, |letters| letters.element);
            self.scene.path(inner, item.element).map(|index| {
                let element = self.scene.element(index);
                let states =
                    ["class", "aria-current", "aria-selected", "aria-pressed"].map(|name| element.attribute(name));
                (&element.tag, element.disabled, states)
            })
        };
        !markup(a).eq(markup(b))
    }
}

impl Group {
    /// A member that has the length that most have.
    pub fn typical(&self, length: impl Fn(&Item) -> f64) -> Option<&Item> {
        usual(&self.members.iter().map(length).collect::<Vec<_>>()).map(|index| &self.members[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_usual_only_if_two_thirds_share_it() {
        assert_eq!(usual(&[30.0, 8.0, 8.4]), Some(1));
        assert_eq!(usual(&[8.0, 8.0, 30.0, 30.0]), None);
        assert_eq!(usual(&[8.0]), None);
        assert_eq!(usual(&[]), None);
    }
}
