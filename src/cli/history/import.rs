//! Reads scores that were kept by hand: a row for each date, a column for each reviewer.

use std::{collections::HashMap, fs, path::Path};

use super::{cells, export::FORMULA_STARTS};
use crate::{
    base::Failure,
    evidence::{
        run::{Score, ScoreRow},
        text::one_line,
    },
};

const MAX_BYTES: u64 = 1 << 20;
const DATE: [&str; 6] = ["date", "at", "time", "timestamp", "snapshot", "label"];
const SNAPSHOT: [&str; 2] = ["snapshot", "label"];
const REVISION: [&str; 3] = ["revision", "version", "commit"];
const OTHERS: [&str; 7] = ["run", "verdict", "partial", "note", "notes", "comment", "comments"];
const NO_SCORE: [&str; 6] = ["", "-", "–", "—", "n/a", "na"];

/// A line's number and its cells.
type Line = (usize, Vec<String>);

pub fn read(file: &Path, date_format: Option<&str>) -> Result<Vec<ScoreRow>, Failure> {
    let invalid = |problem: String| Failure::invalid(format!("{}: {problem} Nothing was imported.", file.display()));
    if fs::metadata(file).map_err(Failure::file(file))?.len() > MAX_BYTES {
        return Err(invalid("it is larger than 1 MiB. Import it in parts.".into()));
    }
    let bytes = fs::read(file).map_err(Failure::file(file))?;
    let text = String::from_utf8(bytes).map_err(|_| invalid("it is not UTF-8 text. Save it as CSV UTF-8.".into()))?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let rows = match text.trim_start().starts_with('[') {
        true => {
            serde_json::from_str(&text).map_err(|error| format!("it is not the JSON of `history -o json`: {error}."))
        }
        false => table(&text).and_then(|(header, lines)| rows(&header, &lines, date_format)),
    };
    let rows: Vec<ScoreRow> = rows.map_err(invalid)?;
    let mut scores = rows.iter().flat_map(|row| &row.scores).peekable();
    if scores.peek().is_none() || scores.any(|score| score.score > 100) {
        return Err(invalid("it must hold scores, from 0 to 100.".into()));
    }
    Ok(rows)
}

/// A column's title as a reviewer's name is spelt: `UX Critic` is `ux-critic`.
fn key(title: &str) -> String {
    title.trim_end_matches("(%)").to_lowercase().split_whitespace().collect::<Vec<_>>().join("-")
}

/// The header and the lines below it. The header is the first line with a date column, under any delimiter.
fn table(text: &str) -> Result<(Vec<String>, Vec<Line>), String> {
    for delimiter in *b",;\t|" {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).quoting(delimiter != b'|');
        let tidy = |cell: &str| {
            let cell = one_line(cell).trim_matches(['*', '`']).to_owned();
            cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).map_or(cell.clone(), Into::into)
        };
        let line = |record: csv::StringRecord| -> Line {
            (record.position().map_or(0, |at| at.line() as usize), record.iter().map(tidy).collect())
        };
        let mut lines = reader.from_reader(text.as_bytes()).into_records().flatten().map(line);
        let is_header = |(_, cells): &Line| {
            cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                && cells.iter().any(|cell| DATE.contains(&key(cell).as_str()))
        };
        if let Some((_, header)) = lines.find(is_header) {
            let is_ruled = |cell: &String| cell.chars().all(|c| c == '-' || c == ':');
            let in_table = |cells: &[String]| delimiter != b'|' || cells.len() > 1;
            let body =
                lines.filter(|(_, cells)| !cells.iter().all(is_ruled) && *cells != header && in_table(cells)).collect();
            return Ok((header.iter().map(|title| key(title)).collect(), body));
        }
    }
    Err("it has no header row. Name one column date, and the others after reviewers.".into())
}

fn rows(header: &[String], lines: &[Line], date_format: Option<&str>) -> Result<Vec<ScoreRow>, String> {
    let column = |names: &[&str]| names.iter().find_map(|name| header.iter().position(|title| title == name));
    let cell = |cells: &'_ [String], at: Option<usize>| {
        at.and_then(|at| cells.get(at)).filter(|cell| !cell.is_empty()).cloned()
    };
    let dates: Vec<_> = lines
        .iter()
        .map(|(line, cells)| (*line, column(&DATE).and_then(|at| cells.get(at)).map_or("", String::as_str)))
        .collect();
    let mut rows = Vec::new();
    for ((line, cells), at) in lines.iter().zip(cells::dates(&dates, date_format)?) {
        if let Some((_, stray)) =
            cells.iter().enumerate().find(|(at, cell)| !cell.is_empty() && header.get(*at).is_none_or(String::is_empty))
        {
            return Err(format!("line {line}: {stray:?} is in a column with no title."));
        }
        let verdict = cell(cells, column(&["verdict"])).map(|verdict| {
            serde_json::from_value(verdict.to_lowercase().into())
                .map_err(|_| format!("line {line}: the verdict {verdict:?} is not pass, warn or fail."))
        });
        let partial =
            cell(cells, column(&["partial"])).is_some_and(|cell| !["false", "no", "0"].contains(&key(&cell).as_str()));
        let (snapshot, revision) = (cell(cells, column(&SNAPSHOT)), cell(cells, column(&REVISION)));
        rows.push(ScoreRow { at, snapshot, revision, verdict: verdict.transpose()?, partial, ..Default::default() });
    }
    let is_fact = |title: &str| [&DATE[..], &REVISION, &OTHERS].concat().contains(&title);
    let is_rating = |title: &str| title.strip_suffix("-rating").is_some_and(|name| column(&[name]).is_some());
    for (index, reviewer) in
        header.iter().enumerate().filter(|(_, title)| !title.is_empty() && !is_fact(title) && !is_rating(title))
    {
        if column(&[reviewer]) != Some(index) {
            return Err(format!("two columns are named {reviewer}."));
        }
        let (ratings, mut doubts) = (column(&[&format!("{reviewer}-rating")]), Vec::new());
        for ((line, cells), row) in lines.iter().zip(&mut rows) {
            let Some(text) = cell(cells, Some(index)).filter(|text| !NO_SCORE.contains(&key(text).as_str())) else {
                continue;
            };
            let advice = "Write it as 72, 72%, 4/5, B+ or 70 (2 missing); a column of remarks is named notes.";
            let mark = cells::mark(&text)
                .ok_or_else(|| format!("line {line}: {text:?} under {reviewer} is not a score. {advice}"))?;
            doubts.push((mark.doubtful && ratings.is_none()).then(|| {
                format!(
                    "line {line}: {text:?} under {reviewer} has no scale. Write it as {text}/5, {text}/10 or {text}%."
                )
            }));
            let rating = cell(cells, ratings).or(mark.rating);
            row.scores.push(Score { reviewer: reviewer.clone(), score: mark.score, rating, ..Default::default() });
        }
        // A 4 among percentages is a bad score; among fractions, or by itself, it has lost its scale.
        let own = rows.iter().flat_map(|row| &row.scores).filter(|score| score.reviewer == *reviewer);
        let has_fractions = own.filter_map(|score| score.rating.as_ref()).any(|rating| rating.contains('/'));
        let is_unscaled = has_fractions || doubts.iter().all(Option::is_some);
        if let Some(doubt) = doubts.into_iter().flatten().next().filter(|_| is_unscaled) {
            return Err(doubt);
        }
    }
    rows.sort_by_key(|row| row.at);
    add_deltas(&mut rows);
    Ok(rows)
}

fn add_deltas(rows: &mut [ScoreRow]) {
    let mut before: HashMap<String, u8> = HashMap::new();
    for row in rows.iter_mut().filter(|row| !row.partial) {
        for score in &mut row.scores {
            let earlier = before.insert(score.reviewer.clone(), score.score);
            score.delta = earlier.map(|earlier| i16::from(score.score) - i16::from(earlier));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_table_is_refused_or_gives_scores_in_range(
            separator in "[,;\t|]",
            cells in prop::collection::vec(
                ["2026-0[1-9]-[0-3][0-9]|[0-9]{1,2}/[0-9]{1,2}/2026", r#"([0-9]{1,12}|[-+./% (|"é]| of |[A-F]|e9|NaN){0,4}"#],
                1..4,
            ),
        ) {
            let lines = cells.iter().map(|cells| cells.join(&separator));
            let text = Vec::from_iter([format!("date{separator}ux")].into_iter().chain(lines)).join("\n");
            let read = table(&text).and_then(|(header, lines)| rows(&header, &lines, None));
            prop_assert!(read.iter().flatten().flat_map(|row| &row.scores).all(|score| score.score <= 100));
        }
    }
}
