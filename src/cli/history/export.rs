//! The history as a table, for a terminal or a spreadsheet.

use crate::{
    cli::output,
    evidence::{
        run::{Score, ScoreRow},
        text::one_line,
    },
};

/// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
pub const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

fn reviewers(rows: &[ScoreRow]) -> Vec<&str> {
    let mut seen = std::collections::HashSet::new();
    rows.iter()
        .flat_map(|row| &row.scores)
        .map(|score| score.reviewer.as_str())
        .filter(|name| seen.insert(*name))
        .collect()
}

fn score<'a>(row: &'a ScoreRow, reviewer: &str) -> Option<&'a Score> {
    row.scores.iter().find(|score| score.reviewer == reviewer)
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn print_table(rows: &[ScoreRow]) {
    let reviewers = reviewers(rows);
    let titles: Vec<String> = reviewers.iter().map(|name| one_line(name).to_uppercase()).collect();
    let header: Vec<&str> =
        ["RUN", "DATE", "REVISION", "VERDICT"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    let cell = |score: &Score| {
        let delta = score.delta.filter(|delta| *delta != 0);
        let delta = delta.map(|delta| format!(" ({delta:+}{})", if score.noise { ", noise" } else { "" }));
        let rating = score.rating.as_ref().filter(|rating| **rating != format!("{}%", score.score));
        one_line(&format!("{}{}{}", score.score, text(delta), text(rating.map(|rating| format!(" [{rating}]")))))
    };
    let line = |row: &ScoreRow| {
        let verdict = match row.verdict {
            Some(verdict) if row.partial => format!("{verdict} (partial)"),
            None if row.run.is_some() => "none".into(),
            verdict => text(verdict),
        };
        let run = row.run.map_or("imported".into(), |run| run.to_string());
        let facts = [run, row.at.strftime("%F %R").to_string(), one_line(&text(row.revision.as_ref())), verdict];
        facts.into_iter().chain(reviewers.iter().map(|name| score(row, name).map_or("-".into(), cell))).collect()
    };
    output::table(&header, rows.iter().map(line));
}

/// `--import` reads this back.
pub fn csv(rows: &[ScoreRow]) -> String {
    let (reviewers, mut writer) = (reviewers(rows), csv::Writer::from_writer(Vec::new()));
    let mut write = |cells: Vec<String>| {
        let inert = |cell: String| {
            let cell = if cell.contains(char::is_control) { one_line(&cell) } else { cell };
            if cell.trim_start_matches(' ').starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell }
        };
        writer.write_record(cells.into_iter().map(inert)).expect("all rows have the same length");
    };
    let facts = ["run", "date", "snapshot", "revision", "verdict", "partial"].map(String::from);
    write(
        facts
            .into_iter()
            .chain(reviewers.iter().flat_map(|name| [name.to_string(), format!("{name} rating")]))
            .collect(),
    );
    for row in rows {
        let (snapshot, revision) = (text(row.snapshot.as_ref()), text(row.revision.as_ref()));
        let facts =
            [text(row.run), format!("{:.0}", row.at), snapshot, revision, text(row.verdict), row.partial.to_string()];
        let scores = reviewers.iter().map(|name| score(row, name));
        let cells = scores.flat_map(|it| [text(it.map(|it| it.score)), text(it.and_then(|it| it.rating.as_ref()))]);
        write(facts.into_iter().chain(cells).collect());
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes every write")).into_owned()
}
