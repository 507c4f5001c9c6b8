//! The table that sorts bundles into columns, cut down to fit whatever room there is.

use crate::language::text::layout::WIDTH;
use crate::language::text::phrase::joined;

/// The lines of the table that belong to no heap: the headings and the total.
const FIXED_LINES: usize = 2;
/// The fewest rows that are drawn, however little room there is: the first, the one in focus, and
/// one for all the others.
const MIN_ROWS: usize = 3;

/// A row of the table, which stands for one heap or for the sum of several.
#[derive(Clone)]
pub struct HeapRow {
    pub label: String,
    /// The working, ending in the number that is split into bundles.
    pub figures: Vec<u64>,
}

impl HeapRow {
    /// Returns the number that is split into bundles.
    fn value(&self) -> u64 {
        self.figures.last().copied().unwrap_or(0)
    }

    /// Returns a row of the bundles that have no partner among these rows.
    fn unpaired<'a>(label: String, rows: impl IntoIterator<Item = &'a Self>) -> Self {
        Self { label, figures: vec![nim_sum(rows)] }
    }
}

/// Adds up the bundles that have no partner among these rows.
fn nim_sum<'a>(rows: impl IntoIterator<Item = &'a HeapRow>) -> u64 {
    let mut sum = 0;
    for row in rows {
        sum ^= row.value();
    }
    sum
}

/// How a row shows its bundles.
#[derive(Clone, Copy)]
enum BundleStyle {
    /// A bundle is written as its size.
    Sizes,
    /// A bundle is a `#`, which takes less room.
    Marks,
}

impl BundleStyle {
    fn heading(self) -> &'static str {
        match self {
            Self::Sizes => "bundles",
            Self::Marks => "a # for each bundle, down to 1",
        }
    }

    /// Returns the cell in the column of this `bundle`, for a row whose number is `value`.
    fn cell(self, bundle: u64, value: u64) -> String {
        let has_bundle = value & bundle != 0;
        match self {
            Self::Sizes if has_bundle => format!("{bundle} "),
            Self::Sizes => " ".repeat(bundle.to_string().len() + 1),
            Self::Marks if has_bundle => "#".into(),
            Self::Marks => "-".into(),
        }
    }
}

/// A table with a row for each heap, and a column for each size of bundle.
pub struct BundleTable {
    /// The heading of the labels, and then that of each column of figures.
    pub headings: Vec<&'static str>,
    pub rows: Vec<HeapRow>,
    /// The index of the row that is drawn however little room there is.
    pub focus: usize,
}

impl BundleTable {
    /// Adds up the bundles that have no partner.
    pub fn nim_sum(&self) -> u64 {
        nim_sum(&self.rows)
    }

    /// Draws the table in at most `height` lines, or in more if [`MIN_ROWS`] need them.
    ///
    /// A table that is too wide gets a mark in place of each bundle's size, and then loses its
    /// columns of figures one by one. The text is empty if even that does not fit.
    pub fn draw(&self, height: usize) -> String {
        let rows = self.rows_to_draw(height.saturating_sub(FIXED_LINES).max(MIN_ROWS));
        let table = self.lay_out(&rows, 0, BundleStyle::Sizes);
        if fits_width(&table) {
            return table;
        }
        for dropped in 0..self.headings.len() {
            let table = self.lay_out(&rows, dropped, BundleStyle::Marks);
            if fits_width(&table) {
                return table;
            }
        }
        String::new()
    }

    /// Returns at most `room` rows, and then their total. Rows that do not fit are added up into
    /// one.
    fn rows_to_draw(&self, room: usize) -> Vec<HeapRow> {
        let leading = if self.rows.len() <= room {
            room
        } else if self.focus < room - 1 {
            // One line goes to the sum of the others.
            room - 1
        } else {
            // Another goes to the row in focus, which is not among the leading ones.
            room - 2
        };

        let mut rows = Vec::new();
        let mut others = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if index < leading || index == self.focus {
                rows.push(row.clone());
            } else {
                others.push(row);
            }
        }
        if !others.is_empty() {
            rows.push(HeapRow::unpaired(format!("other {}", others.len()), others));
        }
        rows.push(HeapRow::unpaired("unpaired".into(), &self.rows));
        rows
    }

    /// Lines up the rows under the headings, without the first `dropped` columns of figures.
    fn lay_out(&self, rows: &[HeapRow], dropped: usize, style: BundleStyle) -> String {
        let label_width = rows.iter().map(|row| row.label.len()).max().unwrap_or(0);
        let mut lines = vec![format!("  {:label_width$}", self.headings[0])];
        lines.extend(rows.iter().map(|row| format!("  {:label_width$}", row.label)));

        for column in 1 + dropped..self.headings.len() {
            let cells = self.figure_cells(rows, column);
            let width = cells.iter().map(String::len).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(cells) {
                *line += &format!("  {cell:>width$}");
            }
        }

        let largest = rows.iter().map(HeapRow::value).max().unwrap_or(0).max(1);
        let sizes: Vec<u64> = (0..=largest.ilog2()).rev().map(|power| 1 << power).collect();
        lines[0] += &format!("   {}", style.heading());
        for (line, row) in lines[1..].iter_mut().zip(rows) {
            let cells = sizes.iter().map(|&bundle| style.cell(bundle, row.value()));
            *line += &format!("   {}", joined(cells, ""));
        }
        joined(lines.iter().map(|line| line.trim_end()), "\n")
    }

    /// Returns the cells of one column of figures, starting with its heading.
    fn figure_cells(&self, rows: &[HeapRow], column: usize) -> Vec<String> {
        // A total has only the last figure, so count from the right.
        let from_right = self.headings.len() - 1 - column;
        let mut cells = vec![self.headings[column].to_owned()];
        for row in rows {
            let figure = row.figures.iter().nth_back(from_right);
            cells.push(figure.map(u64::to_string).unwrap_or_default());
        }
        cells
    }
}

fn fits_width(table: &str) -> bool {
    table.lines().all(|line| line.len() <= WIDTH)
}
