//! The table that adds numbers in binary columns, cut down to fit whatever room there is.

use super::layout::WIDTH;
use super::phrase::joined;

pub struct Row {
    pub label: String,
    /// The working, ending in the value.
    pub figures: Vec<u64>,
}

impl Row {
    pub fn value(&self) -> u64 {
        self.figures.last().copied().unwrap_or(0)
    }
}

pub struct Table {
    /// For the labels, and then for each of the figures.
    pub headings: Vec<&'static str>,
    pub rows: Vec<Row>,
    /// What the sum is called.
    pub total: &'static str,
}

/// A line of the table before it is padded.
struct Line {
    label: String,
    figures: Vec<String>,
    bits: Vec<String>,
}

impl Table {
    pub fn sum(&self) -> u64 {
        self.rows.iter().fold(0, |sum, row| sum ^ row.value())
    }

    /// Rows that do not fit are added up into one. The `focus` row always shows.
    pub fn draw(&self, height: usize, focus: usize) -> String {
        let places = self.rows.iter().map(Row::value).max().unwrap_or(0).max(1).ilog2() + 1;
        let is_spaced = places <= 8;
        let each_place = |value: u64, [zero, one]: [&str; 2]| -> Vec<String> {
            (0..places)
                .rev()
                .map(|place| if value >> place & 1 == 1 { one } else { zero }.into())
                .collect()
        };
        let line = |label: &str, figures: &[u64]| {
            let blanks =
                std::iter::repeat_n(String::new(), self.headings.len() - 1 - figures.len());
            let bits = each_place(figures[figures.len() - 1], ["0", "1"]);
            Line {
                label: label.into(),
                figures: blanks.chain(figures.iter().map(u64::to_string)).collect(),
                bits,
            }
        };

        let place_values = (0..places)
            .rev()
            .map(|place| if is_spaced { (1 << place).to_string() } else { " ".into() });
        let figures = self.headings[1..].iter().map(|&heading| heading.into()).collect();
        let mut lines =
            vec![Line { label: self.headings[0].into(), figures, bits: place_values.collect() }];

        let room = height.saturating_sub(3).max(3);
        let first_few =
            if self.rows.len() <= room { room } else { room - 1 - usize::from(focus >= room - 1) };
        let (shown, rest): (Vec<_>, Vec<_>) =
            self.rows.iter().enumerate().partition(|&(i, _)| i < first_few || i == focus);
        lines.extend(shown.iter().map(|(_, row)| line(&row.label, &row.figures)));
        if !rest.is_empty() {
            lines.push(line(
                &format!("other {}", rest.len()),
                &[rest.iter().fold(0, |sum, (_, row)| sum ^ row.value())],
            ));
        }
        lines.push(line(self.total, &[self.sum()]));
        if self.sum() != 0 {
            lines.push(Line {
                label: "odd".into(),
                figures: Vec::new(),
                bits: each_place(self.sum(), [" ", "^"]),
            });
        }

        // Huge numbers leave no room for all the figures, so drop those from the left.
        let mut tables = (0..self.headings.len()).map(|dropped| pad(&lines, dropped, is_spaced));
        tables.find(|table| table.lines().all(|line| line.len() <= WIDTH)).unwrap_or_default()
    }
}

fn pad(lines: &[Line], dropped: usize, is_spaced: bool) -> String {
    let label_width = lines.iter().map(|line| line.label.len()).max().unwrap_or(0);
    let padded = lines.iter().map(|line| {
        let mut text = format!("  {:label_width$}", line.label);
        for column in dropped..lines[0].figures.len() {
            let width = lines
                .iter()
                .filter_map(|line| line.figures.get(column))
                .map(String::len)
                .max()
                .unwrap_or(0);
            text += &format!("  {:>width$}", line.figures.get(column).map_or("", String::as_str));
        }
        let bits =
            line.bits.iter().zip(&lines[0].bits).map(|(bit, top)| format!("{bit:>0$}", top.len()));
        format!("{text}   {}", joined(bits, if is_spaced { " " } else { "" })).trim_end().to_owned()
    });
    joined(padded, "\n")
}
