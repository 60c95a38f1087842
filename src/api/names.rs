//! Names that must fit a length limit.

use sha2::{Digest, Sha256};

/// `name` if it has at most `limit` bytes; otherwise its start and a hash of the whole, so that it stays distinct.
pub fn shorten(name: &str, limit: usize) -> String {
    if name.len() <= limit {
        return name.to_owned();
    }
    let hash = hex::encode(&Sha256::digest(name)[..5]);
    let start = &name[..name.floor_char_boundary(limit.saturating_sub(hash.len() + 1))];
    format!("{}-{hash}", start.trim_end_matches(['-', '.']))
}

#[cfg(test)]
mod tests {
    use super::shorten;

    #[test]
    fn long_names_that_share_a_start_stay_distinct_and_fit() {
        let (a, b) = (shorten(&format!("{}a", "x".repeat(252)), 63), shorten(&format!("{}b", "x".repeat(252)), 63));
        assert_ne!(a, b);
        assert_eq!(a.len(), 63);
        assert_eq!(shorten("shop", 63), "shop");
    }
}
