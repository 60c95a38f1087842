//! One of a series whose members looked alike, which has changed while the others have not.

use crate::{
    evidence::page::Style,
    inspect::scene::MAX_CONTROL_HEIGHT,
    regress::{
        pair::{Both, Pair},
        regression::Regression,
    },
};

/// With fewer, there is no telling which is the odd one.
const MIN_MEMBERS: usize = 3;

/// What the members share, and whether a design often picks one of them out by it.
type Trait = (&'static str, fn(&Style) -> String, bool);

const TRAITS: [Trait; 5] = [
    ("font", |style| style.font_family.split(',').next().unwrap_or_default().into(), false),
    ("font size", |style| format!("{:.0} px", style.font_size), false),
    ("font weight", |style| style.font_weight.to_string(), true),
    ("colour", |style| style.color.to_string(), true),
    ("background", |style| style.background.to_string(), true),
];

pub fn find(pair: &Pair) -> Vec<Regression> {
    let series = pair.families().filter(|(_, items)| items.len() >= MIN_MEMBERS);
    series.filter_map(|(_, items)| odd_one(pair, &items)).collect()
}

fn odd_one(pair: &Pair, items: &[Both]) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let label = |item: &Both| {
        let label = pair.now(before.within(item.was).find(|&at| before.is_words(at))?)?;
        let is_unedited =
            after.path(label.is, item.is).all(|up| pair.then(up).is_some_and(|up| pair.has_same_markup(up)));
        let is_plain = !after.path(label.is, item.is).any(|up| after.has_state(up));
        (is_unedited && is_plain && before.element(label.was).text == after.element(label.is).text).then_some(label)
    };
    let is_item = |item: &&Both| before.element(item.was).rect.height <= MAX_CONTROL_HEIGHT;
    let labels: Vec<Both> = items.iter().filter(is_item).filter_map(label).collect();
    // Buttons and fields that stand together are one series.
    let kind = |at: &Both| Some(after.element(at.is)).filter(|it| !it.control).map(|it| &it.tag);
    TRAITS.iter().find_map(|&(name, value, is_accent)| {
        let (was, is) = (|at: &Both| value(before.style(at.was)), |at: &Both| value(after.style(at.is)));
        let mut changed = labels.iter().filter(|at| was(at) != is(at));
        let odd = changed.next().filter(|_| changed.next().is_none())?;
        let is_peer = |at: &&Both| *at != odd && kind(at) == kind(odd) && was(at) == was(odd);
        let is_alone = labels.iter().all(|at| at == odd || is(at) != is(odd));
        (is_alone && labels.iter().filter(is_peer).count() + 1 >= MIN_MEMBERS).then(|| {
            let effect = format!("{} no longer has the {name} of the others like it", pair.name(*odd));
            Regression::new(pair, odd.was, *odd, effect)
                .measured(format!("{}, and was {}", is(odd), was(odd)))
                .low_if(is_accent)
        })
    })
}
