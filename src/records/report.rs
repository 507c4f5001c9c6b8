//! What the instructor gets out: slips, a table, a CSV, and the file for Canvas.

use std::time::{Duration, UNIX_EPOCH};

use unicode_width::UnicodeWidthStr;

use super::{CodeHash, Database, DatabaseError, Slip, Student, database, is_formula};
use crate::course::Mark;

pub struct Standing {
    pub student: Student,
    pub marks: Vec<String>,
    /// In seconds since 1970.
    pub last_seen: Option<u64>,
    #[allow(dead_code)] // The class view finds a player's row by it.
    pub code: CodeHash,
}

pub struct Grading {
    pub title: String,
    pub required: Vec<Mark>,
    pub points: f64,
    pub zeros: bool,
}

impl Database {
    /// In the order of enrolment, all as of one moment.
    pub fn standings(&mut self) -> Result<Vec<Standing>, DatabaseError> {
        let reading = self.0.transaction()?;
        let standing = |row: &rusqlite::Row| {
            let mut marks = database::marks(&reading, row.get("id")?)?;
            marks.sort_by_cached_key(|name| Mark::named(name));
            let last_seen = row.get::<_, Option<u32>>("last_seen")?.map(u64::from);
            let code = CodeHash(row.get("code_hash")?);
            Ok(Standing { student: database::student(row)?, marks, last_seen, code })
        };
        let mut query = reading.prepare("SELECT * FROM student WHERE NOT removed ORDER BY id")?;
        Ok(query.query_map([], standing)?.collect::<Result<_, _>>()?)
    }
}

impl Grading {
    /// How many of the required marks the student has.
    pub fn earned(&self, standing: &Standing) -> usize {
        self.required.iter().filter(|mark| standing.marks.contains(&mark.to_string())).count()
    }
}

impl Standing {
    fn cells(&self) -> [String; 4] {
        let time = |seconds| {
            humantime::format_rfc3339(UNIX_EPOCH + Duration::from_secs(seconds)).to_string()
        };
        [
            self.student.name.clone(),
            self.student.login().into(),
            self.marks.join(" "),
            self.last_seen.map(time).unwrap_or_default(),
        ]
    }
}

pub fn slips(slips: &[Slip]) -> Vec<u8> {
    let row = |Slip { student, code }: &Slip| {
        [student.name.clone(), student.login().into(), code.clone()]
    };
    to_csv(["name", "login", "code"], slips.iter().map(row))
}

pub fn csv(standings: &[Standing]) -> Vec<u8> {
    to_csv(["name", "login", "marks", "last_seen"], standings.iter().map(Standing::cells))
}

pub fn table(standings: &[Standing]) -> Vec<u8> {
    let header = ["Name", "Login", "Marks", "Last seen (UTC)"].map(String::from);
    let rows: Vec<[String; 4]> =
        [header].into_iter().chain(standings.iter().map(Standing::cells)).collect();
    let widths =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        for (cell, width) in row.iter().zip(widths) {
            let cell = if cell.is_empty() { "-" } else { cell };
            text += &format!("{cell}{}", " ".repeat(width + 2 - cell.width()));
        }
        text += if row[3].is_empty() { "never" } else { &row[3] };
        text += "\n";
    }
    text.into()
}

/// A blank score would erase a grade in Canvas, so a student with none is left out instead.
pub fn canvas(standings: &[Standing], grading: &Grading) -> Vec<u8> {
    let rounded = |points: f64| ((points * 100.0).round() / 100.0).to_string();
    let points_row =
        ["Points Possible", "", "", "", "", &rounded(grading.points)].map(String::from);
    let row = |standing: &Standing| {
        let earned = grading.earned(standing);
        let score = rounded(grading.points * earned as f64 / grading.required.len() as f64);
        let Student { name, canvas_id, sis_user_id, sis_login_id, section } =
            standing.student.clone();
        (earned > 0 || grading.zeros).then_some([
            name,
            canvas_id,
            sis_user_id,
            sis_login_id,
            section,
            score,
        ])
    };
    let header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", &grading.title];
    to_csv(header, [points_row].into_iter().chain(standings.iter().filter_map(row)))
}

/// An apostrophe keeps a spreadsheet from running a cell as a formula.
fn to_csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header.map(String::from)].into_iter().chain(rows) {
        let cells = row.map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell });
        writer.write_record(cells).expect("rows of one length can be written to memory");
    }
    writer.into_inner().expect("memory needs no flushing")
}
