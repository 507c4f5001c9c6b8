//! `nimlab check --each`: checks every submission of a class, and prints a row for each.

use std::fs::DirBuilder;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish};

use super::{Args, INTERRUPTED};
use crate::check::class::{self, SubmissionRow};
use crate::check::{Checker, Download, Report, Submission, harmless, parallel};
use crate::cli::output::{make_private, overwrite_privately, print, unwritable};
use crate::error::{Error, print_note};

/// Checks the class. After Ctrl-C, it prints the rows that were finished.
pub fn run(args: &Args, folder: &Path, checker: Checker) -> Result<ExitCode, Error> {
    args.require_confinement()?;
    let out = args.out.as_deref();
    let download = open_download(folder, out)?;
    if let Some(out) = out {
        make_private_folder(out).map_err(|cause| unwritable(out, &cause, "--out"))?;
    }
    // The rows are grades, so a file that stdout is sent to is made private. A file that is not
    // ours to change keeps the mode that its owner chose.
    let _ = make_private(io::stdout());

    let rows = check_all(&download.submissions, checker, out);
    if args.csv {
        print(&class::csv(&rows))?;
        print_note(format_args!("the counts for each check:\n{}", class::counts(&rows).trim_end()));
    } else {
        print(format!("{}\n{}", class::table(&rows), class::counts(&rows)).as_bytes())?;
    }

    let total = download.submissions.len();
    if rows.len() < total {
        print_note(format_args!("stopped after {} of {total} submissions", rows.len()));
        return Ok(INTERRUPTED.into());
    }
    Ok(ExitCode::SUCCESS)
}

/// Finds the submissions, and names on stderr the files that are left out. It fails if there is no
/// submission.
fn open_download(folder: &Path, out: Option<&Path>) -> Result<Download, Error> {
    let name = folder.display();
    let remedy = "Give --each a download of submissions from Canvas, Moodle or Blackboard, or a \
        folder with a folder or a zip file for each student.";
    let download = Download::open(folder, out)
        .map_err(|cause| Error::usage(format!("cannot read {name}: {cause}. {remedy}")))?;
    if download.submissions.is_empty() {
        return Err(Error::usage(format!("there is no submission in {name}. {remedy}")));
    }
    for name in &download.left_out {
        print_note(format_args!(
            "left out {}, which is no .java, .py or .zip file",
            harmless(name)
        ));
    }
    Ok(download)
}

/// Makes a folder that only its owner can open, and any above it. One that exists is left as it is.
fn make_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Checks a student on each core, and returns the rows that were finished before any interrupt.
/// Only a row outlives its report, so a large class needs no more memory than a small one.
fn check_all(
    submissions: &[Submission],
    checker: Checker,
    out: Option<&Path>,
) -> Vec<SubmissionRow> {
    let bar = ProgressBar::new(submissions.len() as u64).with_finish(ProgressFinish::AndClear);
    bar.tick();

    let students_at_once = checker.cores;
    let checker = Checker { cores: 1, ..checker };
    let rows = parallel::map(submissions, students_at_once, |submission| {
        if checker.runner.is_interrupted() {
            return None;
        }
        let (file, report) = submission.check(&checker);
        // The report of a check that was interrupted means nothing.
        if checker.runner.is_interrupted() {
            return None;
        }
        if let Some(out) = out
            && let Err(error) = write_report(out, submission, &report)
        {
            bar.suspend(|| print_note(harmless(&error.to_string())));
        }
        bar.inc(1);
        Some(SubmissionRow {
            student: submission.student.clone(),
            canvas_id: submission.canvas_id.clone(),
            statuses: report.statuses(),
            file,
            note: report.note().into(),
            is_late: submission.is_late,
        })
    });
    rows.into_iter().flatten().collect()
}

/// Writes one student's report to a private file in that folder.
fn write_report(out: &Path, submission: &Submission, report: &Report) -> Result<(), Error> {
    let Submission { student, canvas_id, .. } = submission;
    let separator = if canvas_id.is_empty() { "" } else { "_" };
    let path = out.join(format!("{student}{separator}{canvas_id}.txt"));
    overwrite_privately(&path, report.text().as_bytes())
        .map_err(|cause| unwritable(&path, &cause, "--out"))
}
