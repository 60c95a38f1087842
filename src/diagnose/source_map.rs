//! From a position in a bundle to the source that it was built from.

use sourcemap::DecodedMap;

use super::Frame;

/// The address of a script's source map, which may be relative or a `data:` URL.
pub fn map_reference(script: &str) -> Option<&str> {
    script.lines().rev().find_map(|line| line.trim().strip_prefix("//# sourceMappingURL=")).map(str::trim)
}

pub fn original_frame(frame: &Frame, map: &DecodedMap) -> Option<Frame> {
    let (line, column) = (frame.line.checked_sub(1)?, frame.column?.checked_sub(1)?);
    let token = map.lookup_token(line, column).filter(|token| token.get_dst_line() == line)?;
    Some(Frame {
        path: token.get_source()?.to_owned(),
        line: token.get_src_line().checked_add(1)?,
        column: token.get_src_col().checked_add(1),
        function: frame.function.clone(),
        code: None,
    })
}
