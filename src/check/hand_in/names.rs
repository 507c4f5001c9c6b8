//! Reads the names that Canvas, Moodle and Blackboard give to the files in a download.

use crate::records::is_number;

/// What a download says in the name of a file or folder. `own_name` is what the student called the
/// file. It is empty for Moodle's folders and for Blackboard's receipts.
#[derive(Debug, PartialEq, Eq)]
pub enum Label<'a> {
    /// Canvas's label. The id is empty under anonymous grading.
    Canvas { student: String, id: &'a str, own_name: String, is_late: bool },
    /// Moodle's label. The number is Moodle's own for this assignment, and is in no roster. The
    /// kind is `file` for uploads, and something else for typed text and for comments.
    Moodle { student: &'a str, number: &'a str, kind: &'a str, own_name: &'a str },
    /// Blackboard's label. The heading is the assignment's title, an underscore and the username.
    Blackboard { heading: &'a str, time: &'a str, own_name: &'a str },
}

impl<'a> Label<'a> {
    /// Reads the label in a name, if it has one. Canvas is tried last, because the other two can
    /// have its form by chance.
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::moodle(name).or_else(|| Self::blackboard(name)).or_else(|| Self::canvas(name))
    }

    /// Reads `Ada Li_501_assignsubmission_file`, which may go on with `_` and a file's name.
    fn moodle(name: &'a str) -> Option<Self> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let (student, number) = owner.rsplit_once('_')?;
        if !is_number(number) {
            return None;
        }
        let (kind, own_name) = rest.split_once('_').unwrap_or((rest, ""));
        Some(Self::Moodle { student, number, kind, own_name })
    }

    /// Reads `Title_username_attempt_2026-10-01-12-00-00`, and then `.txt` or `_` and a file's
    /// name.
    fn blackboard(name: &'a str) -> Option<Self> {
        // The title or the file's own name may have the same word in it, so each place is tried.
        name.match_indices("_attempt_").find_map(|(at, word)| {
            let heading = &name[..at];
            let after_word = &name[at + word.len()..];
            let (time, rest) = after_word.split_at_checked("2026-10-01-12-00-00".len())?;
            let own_name = if rest == ".txt" { "" } else { rest.strip_prefix('_')? };
            let is_time = time.split('-').filter(|part| is_number(part)).count() == 6;
            is_time.then_some(Self::Blackboard { heading, time, own_name })
        })
    }

    /// Reads `student_[LATE_]user_file_name`, with the ids of the user and of the file, or
    /// `student_[LATE_]user_text.html` for what was typed in. Anonymous grading has `anon_id`.
    ///
    /// `liada_LATE_301_77_Nim.java` is the late file `Nim.java` of `liada`, whose id is 301.
    fn canvas(name: &'a str) -> Option<Self> {
        let parts: Vec<&str> = name.split('_').collect();
        // The student's name may have underscores too, so each later part is tried as the id.
        (1..parts.len())
            .find_map(|at| Self::canvas_around(&parts[..at], parts[at], &parts[at + 1..]))
    }

    /// Reads a name from Canvas on the guess that `id` is the user's id. `before` and `after` are
    /// the name's other parts.
    fn canvas_around(before: &[&str], id: &'a str, after: &[&str]) -> Option<Self> {
        let own_name = match *after {
            [page @ ("text.html" | "link.html")] => page.into(),
            // A group's name may end in a small number, as in `lab_2_301_77_nim.py`.
            [user, file, _, ..] if is_group_number(id, user, file) => return None,
            [file, _, ..] if is_number(file) => after[1..].join("_"),
            _ => return None,
        };

        if let ["anon"] | ["LATE", "anon"] = before {
            let is_late = before[0] == "LATE";
            return Some(Self::Canvas { student: format!("anon_{id}"), id: "", own_name, is_late });
        }
        if !is_number(id) {
            return None;
        }
        let student = before.strip_suffix(&["LATE"]).unwrap_or(before).join("_");
        let is_late = before.ends_with(&["LATE"]);
        Some(Self::Canvas { student, id, own_name, is_late })
    }
}

/// Whether `first` is too short to be an id, beside the two numbers that follow it. In
/// `lab_2_301_77_nim.py`, the `2` belongs to the name, and `301` and `77` are the ids.
fn is_group_number(first: &str, user: &str, file: &str) -> bool {
    is_number(user)
        && is_number(file)
        && first.len() <= 2
        && first.len() < user.len().min(file.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a name's label as the system's initial and its fields, or nothing if it has none.
    fn read(name: &str) -> String {
        match Label::parse(name) {
            Some(Label::Canvas { student, id, own_name, is_late }) => {
                format!("C {student}|{id}|{own_name}{}", if is_late { "|late" } else { "" })
            }
            Some(Label::Moodle { student, number, own_name, .. }) => {
                format!("M {student}|{number}|{own_name}")
            }
            Some(Label::Blackboard { heading, own_name, .. }) => format!("B {heading}|{own_name}"),
            None => String::new(),
        }
    }

    #[test]
    fn a_name_gives_its_student_and_the_files_own_name() {
        let cases = [
            ("liada_301_77_Nim.java", "C liada|301|Nim.java"),
            ("de_la_o_LATE_301_77_lab_2_3_nim.py", "C de_la_o|301|lab_2_3_nim.py|late"),
            ("liada_301_77_LATE_nim.py", "C liada|301|LATE_nim.py"),
            ("too_late_301_77_nim.py", "C too_late|301|nim.py"),
            ("liada_301_77_2_nim.py", "C liada|301|2_nim.py"),
            ("lab_2_301_77_nim.py", "C lab_2|301|nim.py"),
            ("liada_301_text.html", "C liada|301|text.html"),
            ("LATE_anon_40213_77_Nim.java", "C anon_40213||Nim.java|late"),
            ("Ada Li_501_assignsubmission_file", "M Ada Li|501|"),
            ("Ada Li_501_assignsubmission_file_", "M Ada Li|501|"),
            ("Ada Li_501_assignsubmission_file_lab_2_3_a.py", "M Ada Li|501|lab_2_3_a.py"),
            ("Lab_2_900001_attempt_2026-10-01-12-00-00_my_nim.py", "B Lab_2_900001|my_nim.py"),
            ("First_attempt_ada_attempt_2026-10-01-12-00-00.txt", "B First_attempt_ada|"),
            ("nim_2_final.py", ""),
            ("my_attempt_at_the_nim_assignment.py", ""),
        ];
        for (name, expected) in cases {
            assert_eq!(read(name), expected, "{name}");
        }
    }
}
