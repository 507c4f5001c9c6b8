//! The table that sorts bundles into columns, cut down to fit whatever room there is.

use crate::game::number::bundles;
use crate::language::text::layout::WIDTH;
use crate::language::text::phrase::joined;

#[derive(Clone)]
pub struct HeapRow {
    pub label: String,
    /// The working, ending in the number that is split into bundles.
    pub figures: Vec<u64>,
}

impl HeapRow {
    fn value(&self) -> u64 {
        self.figures.last().copied().unwrap_or(0)
    }

    /// The bundles that have no partner among these rows.
    fn unpaired<'a>(label: String, rows: impl IntoIterator<Item = &'a Self>) -> Self {
        Self { label, figures: vec![rows.into_iter().fold(0, |sum, row| sum ^ row.value())] }
    }
}

pub struct BundleTable {
    /// For the labels, and then for each of the figures.
    pub headings: Vec<&'static str>,
    pub rows: Vec<HeapRow>,
    /// The row that always shows.
    pub focus: usize,
}

impl BundleTable {
    pub fn sum(&self) -> u64 {
        HeapRow::unpaired(String::new(), &self.rows).value()
    }

    /// Huge numbers get a mark in place of each bundle's size, and then lose their figures.
    pub fn draw(&self, height: usize) -> String {
        let rows = self.shown(height.saturating_sub(2).max(3));
        let marked = (0..self.headings.len()).map(|dropped| self.pad(&rows, dropped, false));
        let mut tables = std::iter::once(self.pad(&rows, 0, true)).chain(marked);
        tables.find(|table| table.lines().all(|line| line.len() <= WIDTH)).unwrap_or_default()
    }

    /// At most `room` rows, and their total. Those that do not fit are added up into one.
    fn shown(&self, room: usize) -> Vec<HeapRow> {
        let first_few = match self.rows.len() <= room {
            true => room,
            false => room - 1 - usize::from(self.focus >= room - 1),
        };
        let (shown, rest): (Vec<_>, Vec<_>) =
            self.rows.iter().enumerate().partition(|&(i, _)| i < first_few || i == self.focus);
        let mut rows: Vec<HeapRow> = shown.into_iter().map(|(_, row)| row.clone()).collect();
        if !rest.is_empty() {
            let label = format!("other {}", rest.len());
            rows.push(HeapRow::unpaired(label, rest.into_iter().map(|(_, row)| row)));
        }
        rows.push(HeapRow::unpaired("unpaired".into(), &self.rows));
        rows
    }

    /// Leaves out the first `dropped` columns of figures.
    fn pad(&self, rows: &[HeapRow], dropped: usize, writes_sizes: bool) -> String {
        let label_width = rows.iter().map(|row| row.label.len()).max().unwrap_or(0);
        let labels = [self.headings[0]].into_iter().chain(rows.iter().map(|row| &*row.label));
        let mut lines: Vec<String> =
            labels.map(|label| format!("  {label:label_width$}")).collect();

        for (column, heading) in self.headings.iter().enumerate().skip(1 + dropped) {
            // A total has only the last figure, so count from the right.
            let figure = |row: &HeapRow| {
                row.figures.iter().nth_back(self.headings.len() - 1 - column).copied()
            };
            let figures = rows.iter().map(|row| joined(figure(row), ""));
            let cells: Vec<String> = [heading.to_string()].into_iter().chain(figures).collect();
            let width = cells.iter().map(String::len).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(cells) {
                *line += &format!("  {cell:>width$}");
            }
        }

        lines[0] += if writes_sizes { "   bundles" } else { "   a # for each bundle, down to 1" };
        let largest = rows.iter().map(HeapRow::value).max().unwrap_or(0).max(1);
        for (line, row) in lines[1..].iter_mut().zip(rows) {
            let cell = |bundle: u64| match (row.value() & bundle != 0, writes_sizes) {
                (true, true) => format!("{bundle} "),
                (false, true) => " ".repeat(bundle.to_string().len() + 1),
                (true, false) => "#".into(),
                (false, false) => "-".into(),
            };
            let columns = bundles(u64::MAX >> largest.leading_zeros());
            *line += &format!("   {}", joined(columns.map(cell), ""));
        }
        joined(lines.iter().map(|line| line.trim_end()), "\n")
    }
}
