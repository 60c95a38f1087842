//! Fits evidence into requests. Nothing is left out: what does not fit starts another part.

use super::piece::Piece;

/// With more pictures than this in a request, providers lower their limits on each.
const MAX_PICTURES: usize = 20;

/// Pieces that stay together, such as a tile and its text.
pub type Exhibit = Vec<Piece>;

pub struct Page {
    pub title: Piece,
    pub mockups: Vec<Exhibit>,
    /// Each shot's index in the snapshot, its heading and its evidence.
    pub shots: Vec<(usize, Piece, Vec<Exhibit>)>,
}

/// The evidence in one request.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub pieces: Vec<Piece>,
    /// The indices of its shots in the snapshot.
    pub shots: Vec<usize>,
}

impl Part {
    pub fn tokens(&self) -> u32 {
        self.pieces.iter().map(|piece| piece.tokens).sum()
    }

    pub fn pictures(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.is_picture()).count()
    }

    fn fits<'a>(&self, more: impl IntoIterator<Item = &'a Piece>, room: u32) -> bool {
        let cost = |piece: &Piece| (piece.tokens, usize::from(piece.is_picture()));
        let all = self.pieces.iter().map(cost).chain(more.into_iter().map(cost));
        let (tokens, pictures) = all.fold((0, 0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
        tokens <= room && pictures <= MAX_PICTURES
    }
}

/// Parts of at most `room` tokens, or the tokens that are lacking for the largest exhibit.
/// A page is split only if it is too large for a part of its own; each of its parts then has its title and mock-ups.
pub fn pack(pages: &[Page], room: u32) -> Result<Vec<Part>, u32> {
    let (mut parts, mut part, mut lacking) = (Vec::new(), Part::default(), None);
    for page in pages {
        let preface = || [&page.title].into_iter().chain(page.mockups.iter().flatten());
        let shots =
            page.shots.iter().flat_map(|(_, heading, exhibits)| [heading].into_iter().chain(exhibits.iter().flatten()));
        if !part.pieces.is_empty() && !part.fits(preface().chain(shots), room) {
            parts.push(std::mem::take(&mut part));
        }
        part.pieces.extend(preface().cloned());
        for (shot, heading, exhibits) in &page.shots {
            for exhibit in exhibits {
                let opening = |part: &Part| (part.shots.last() != Some(shot)).then_some(heading);
                if !part.shots.is_empty() && !part.fits(opening(&part).into_iter().chain(exhibit), room) {
                    parts.push(std::mem::take(&mut part));
                    part.pieces.extend(preface().cloned());
                }
                if let Some(heading) = opening(&part) {
                    part.pieces.push(heading.clone());
                    part.shots.push(*shot);
                }
                part.pieces.extend(exhibit.iter().cloned());
                lacking = lacking.max(part.tokens().checked_sub(room).filter(|&over| over > 0));
            }
        }
    }
    parts.push(part);
    lacking.map_or(Ok(parts), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(shot: usize, exhibits: usize) -> Page {
        let piece = |name: String, tokens| Piece::varying(name.clone(), name, tokens);
        let exhibits = (0..exhibits).map(|index| vec![piece(format!("{shot}.{index}"), 100)]).collect();
        Page {
            title: piece(format!("page{shot}"), 1),
            mockups: Vec::new(),
            shots: vec![(shot, piece(format!("shot{shot}"), 1), exhibits)],
        }
    }

    #[test]
    fn pages_stay_whole_if_they_can_and_a_split_one_repeats_its_headings() {
        let parts = pack(&[page(0, 1), page(1, 1), page(2, 2), page(3, 4)], 310).unwrap();
        let names = |part: &Part| part.pieces.iter().map(|piece| &*piece.identity).collect::<Vec<_>>().join(" ");
        assert_eq!(
            parts.iter().map(names).collect::<Vec<_>>(),
            ["page0 shot0 0.0 page1 shot1 1.0", "page2 shot2 2.0 2.1", "page3 shot3 3.0 3.1 3.2", "page3 shot3 3.3"]
        );
    }

    #[test]
    fn an_exhibit_that_fits_nowhere_is_an_error_and_not_dropped() {
        assert_eq!(pack(&[page(0, 2)], 90).unwrap_err(), 12);
    }
}
