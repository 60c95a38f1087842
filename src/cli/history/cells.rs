//! Dates and scores as people and spreadsheets write them. What could mean two things is refused.

use std::sync::LazyLock;

use jiff::{Timestamp, civil::DateTime, fmt::strtime, tz::TimeZone};
use regex::Regex;

const DATES: [&str; 9] =
    ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"];
const TIMES: [&str; 5] = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"];

/// The middles of the bands in ux-critic's rubric.
const GRADES: [(char, f64); 5] = [('A', 95.0), ('B', 85.0), ('C', 75.0), ('D', 60.0), ('F', 25.0)];

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(\d+(?:[.,]\d{1,2})?)\s*(?:(%)|(?:/|of|out of)\s*(\d+)(?: accepted)?)?\s*(?:[(\[](.*)[)\]])?$")
        .expect("it is valid")
});
static GRADE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[A-DF]([-+−])?(?:$|[ ,(])").expect("it is valid"));

fn date_in(format: &str, text: &str) -> Option<Timestamp> {
    let parsed = TIMES.iter().find_map(|time| strtime::parse(format!("{format}{time}"), text).ok())?;
    let local = parsed.to_datetime().ok().filter(|local| local.year() >= 1970)?;
    parsed.to_timestamp().or_else(|_| TimeZone::UTC.to_timestamp(local)).ok()
}

/// The times in a column of lines and texts. One format must fit all of it; times with no zone are UTC.
pub fn dates(column: &[(usize, &str)], format: Option<&str>) -> Result<Vec<Timestamp>, String> {
    let iso = |text: &str| {
        let local = || TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
        // A snapshot's name starts with its date.
        let named = || date_in(DATES[0], text.get(..11)?.strip_suffix('-')?);
        text.parse().ok().or_else(local).or_else(named)
    };
    let formats = format.map_or(DATES.to_vec(), |format| vec![format]);
    let read =
        |format: &&str| column.iter().map_while(|(_, text)| iso(text).or_else(|| date_in(format, text))).collect();
    let mut readings: Vec<Vec<Timestamp>> = formats.iter().map(read).collect();
    readings.sort_by_key(|reading| std::cmp::Reverse(reading.len()));
    let best = readings.remove(0);
    if let Some((line, text)) = column.get(best.len()) {
        return Err(format!("line {line}: {text:?} is not a date. Write it as 2026-03-31, or give --date-format."));
    }
    let whole = readings.iter().filter(|reading| reading.len() == best.len());
    match whole.filter_map(|other| other.iter().zip(&best).position(|(a, b)| a != b)).next().map(|index| column[index])
    {
        Some((line, text)) => Err(format!(
            "line {line}: {text:?} has its day or its month first. Give --date-format %d/%m/%Y or %m/%d/%Y."
        )),
        None => Ok(best),
    }
}

#[derive(Debug, PartialEq)]
pub struct Mark {
    pub score: u8,
    pub rating: Option<String>,
    /// It is a small number with no unit, and so may be a count, stars or a fraction.
    pub doubtful: bool,
}

/// `72`, `72%`, `4/5`, `B+`, or a score with a rating as in `70 (2 missing)`.
pub fn mark(text: &str) -> Option<Mark> {
    if let Some(grade) = GRADE.captures(text) {
        let (_, middle) = GRADES.iter().find(|(letter, _)| text.starts_with(*letter))?;
        let step = grade.get(1).map_or(0.0, |sign| if sign.as_str() == "+" { 3.0 } else { -3.0 });
        return Some(Mark { score: (middle + step) as u8, rating: Some(text.to_owned()), doubtful: false });
    }
    let parts = NUMBER.captures(text)?;
    let number: f64 = parts[1].replace(',', ".").parse().ok()?;
    let out_of: Option<f64> = parts.get(3).and_then(|total| total.as_str().parse().ok());
    let score = Some((number * 100.0 / out_of.unwrap_or(100.0)).round()).filter(|score| *score <= 100.0)?;
    let rating = if out_of.is_some() { Some(text) } else { parts.get(4).map(|rating| rating.as_str()) };
    let doubtful = number <= 10.0 && rating.is_none() && parts.get(2).is_none();
    Some(Mark { score: score as u8, rating: rating.map(Into::into), doubtful })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scale_becomes_a_score() {
        for (text, score) in
            [("72", 72), ("72,5 %", 73), ("4/5", 80), ("3 of 4", 75), ("B+", 88), ("70 (2 missing)", 70)]
        {
            assert_eq!(mark(text).unwrap().score, score, "{text}");
        }
        for text in ["101", "6/5", "0/0", "-3", "2 missing", "Approved", "1,234"] {
            assert_eq!(mark(text), None, "{text}");
        }
    }

    #[test]
    fn one_row_settles_the_order_of_day_and_month_for_all_and_otherwise_it_is_asked_for() {
        let first = |column: &[(usize, &str)], format| dates(column, format).map(|dates| dates[0].to_string());
        assert_eq!(first(&[(2, "1/2/2026"), (3, "13/2/2026 9:30")], None).unwrap(), "2026-02-01T00:00:00Z");
        assert!(first(&[(2, "1/2/2026")], None).unwrap_err().contains("--date-format"));
        assert_eq!(first(&[(2, "1/2/2026")], Some("%m/%d/%Y")).unwrap(), "2026-01-02T00:00:00Z");
        assert_eq!(first(&[(2, "2026-03-01-before-launch")], None).unwrap(), "2026-03-01T00:00:00Z");
        assert!(first(&[(2, "13/2/26")], None).unwrap_err().starts_with("line 2"));
    }
}
