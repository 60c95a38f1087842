//! Cuts a page that is too large for one request into parts. Nothing is left out.

use super::piece::Piece;

/// With more pictures than this in a request, providers lower their limits on each.
pub const MAX_PICTURES: usize = 20;

/// Pieces that stay together, such as a tile and its text.
pub type Exhibit = Vec<Piece>;

pub struct Page {
    /// What each of its parts begins with: its description and its mock-ups.
    pub preface: Vec<Piece>,
    /// Each shot's id, its heading and its evidence.
    pub shots: Vec<(String, Piece, Vec<Exhibit>)>,
    /// What must be the same for an earlier answer to hold.
    pub identity: String,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    pub pieces: Vec<Piece>,
    /// The ids of its shots.
    pub shots: Vec<String>,
}

pub fn tokens<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> u32 {
    pieces.into_iter().map(|piece| piece.tokens).sum()
}

pub fn fit<'a>(pieces: impl IntoIterator<Item = &'a Piece> + Clone, room: u32) -> bool {
    tokens(pieces.clone()) <= room && pieces.into_iter().filter(|piece| piece.is_picture()).count() <= MAX_PICTURES
}

impl Page {
    pub fn whole(&self) -> Part {
        let shots = self.shots.iter();
        let evidence = shots.flat_map(|(_, heading, exhibits)| [heading].into_iter().chain(exhibits.iter().flatten()));
        let pieces = self.preface.iter().chain(evidence).cloned().collect();
        Part { pieces, shots: self.shots.iter().map(|(id, ..)| id.clone()).collect() }
    }

    /// Parts of at most `room` tokens, or the tokens that are lacking for the largest exhibit.
    pub fn split(&self, room: u32) -> Result<Vec<Part>, u32> {
        let whole = self.whole();
        if fit(&Piece::without_repeats(&whole.pieces), room) {
            return Ok(vec![whole]);
        }
        let begin = || Part { pieces: self.preface.clone(), shots: Vec::new() };
        let (mut parts, mut part, mut lacking) = (Vec::new(), begin(), None);
        for (shot, heading, exhibits) in &self.shots {
            for exhibit in exhibits {
                let opening = |part: &Part| (part.shots.last() != Some(shot)).then_some(heading);
                if !part.shots.is_empty() && !fit(part.pieces.iter().chain(opening(&part)).chain(exhibit), room) {
                    parts.push(std::mem::replace(&mut part, begin()));
                }
                if let Some(heading) = opening(&part) {
                    part.pieces.push(heading.clone());
                    part.shots.push(shot.clone());
                }
                part.pieces.extend(exhibit.iter().cloned());
                lacking = lacking.max(tokens(&part.pieces).checked_sub(room).filter(|&over| over > 0));
            }
        }
        parts.push(part);
        lacking.map_or(Ok(parts), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A preface and a heading of one token each, and exhibits of a hundred.
    fn page(exhibits: usize) -> Page {
        let exhibits = vec![vec![Piece::text("x".repeat(300))]; exhibits];
        let shots = vec![("home".into(), Piece::text("h"), exhibits)];
        Page { preface: vec![Piece::text("p")], shots, identity: String::new() }
    }

    #[test]
    fn a_page_stays_whole_if_it_can_and_each_part_repeats_its_headings() {
        let sizes = |exhibits| Vec::from_iter(page(exhibits).split(310).unwrap().iter().map(|it| tokens(&it.pieces)));
        assert_eq!((sizes(3), sizes(4)), (vec![302], vec![302, 102]));
    }

    #[test]
    fn an_exhibit_that_fits_nowhere_is_an_error_and_not_dropped() {
        assert_eq!(page(2).split(90).unwrap_err(), 12);
    }
}
