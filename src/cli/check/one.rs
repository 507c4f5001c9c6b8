//! Checks one program, and prints its report.

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};

use super::{Args, INTERRUPTED};
use crate::check::{Checker, Language, NotFound, Project, Report, Source};
use crate::check::{harmless, is_zip};
use crate::cli::output::{overwrite_privately, print, unwritable};
use crate::error::{Error, print_note};

/// Checks the program, prints the report, and returns the exit status that goes with it.
pub fn run(args: &Args, checker: &Checker) -> Result<ExitCode, Error> {
    // This is what Gradescope finds if nimlab is killed.
    write_gradescope_file(args, &not_run("The check was stopped before it had finished."))?;
    let report = match check(args, checker) {
        Ok(report) => report,
        Err(error) => {
            write_gradescope_file(args, &not_run(&format!("nimlab {error}")))?;
            return Err(error);
        }
    };
    if checker.runner.is_interrupted() {
        return Ok(INTERRUPTED.into());
    }

    write_gradescope_file(args, &report)?;
    let text = if args.json { report.json() } else { report.text() };
    print(text.as_bytes())?;
    Ok(report.exit_status().into())
}

/// Finds the program that the command line names, and plays against it.
fn check(args: &Args, checker: &Checker) -> Result<Report, Error> {
    args.require_confinement()?;
    if let [name, arguments @ ..] = &args.command[..] {
        return Ok(play(checker, &Source::Command(name.clone(), arguments.into())));
    }

    let path = args.file.as_deref().expect("clap requires a file, a command or --each");
    let name = harmless(&path.display().to_string());
    let metadata = path.metadata().map_err(|cause| unreadable(&name, &cause))?;
    if metadata.is_dir() || (metadata.is_file() && is_zip(path)) {
        let project = open_project(path, &name)?;
        print_note(format_args!("checking {}", harmless(&project.file_name)));
        Ok(play(checker, &project.source))
    } else if metadata.is_file() && Language::from_extension(path).is_some() {
        let source = Source::of_file(path).map_err(|cause| unreadable(&name, &cause))?;
        Ok(play(checker, &source))
    } else {
        Err(Error::usage(format!(
            "cannot check {name}, which is not a .java, .py or .zip file. For any other program, \
             give its command: nimlab check -- COMMAND"
        )))
    }
}

/// Returns the error for a file or folder that cannot be read.
fn unreadable(name: &str, cause: &io::Error) -> Error {
    Error::usage(format!("cannot read {name}: {cause}. Check the name and the folder."))
}

/// Finds the program in a folder or a zip file. `name` is the path as messages show it.
fn open_project(path: &Path, name: &str) -> Result<Project, Error> {
    Project::open(path).map_err(|cause| {
        let remedy = match cause {
            NotFound::NoProgram => "For any other program, use: nimlab check -- COMMAND",
            NotFound::Several(_) => "Give the program's file, or --each FOLDER for a class.",
            NotFound::BadZip { .. } | NotFound::Io(_) => "Give the program's file.",
        };
        Error::usage(format!("cannot check {name}. {} {remedy}", harmless(&cause.to_string())))
    })
}

/// Plays against the program. It shows a spinner meanwhile, since a program that pauses for effect
/// takes a minute or two.
fn play(checker: &Checker, source: &Source) -> Report {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.set_message("Playing against the program");
    spinner.enable_steady_tick(Duration::from_millis(200));
    checker.check(source)
}

/// Makes a report that says the program was not run, and why.
fn not_run(reason: &str) -> Report {
    Report::not_run("was not run", reason)
}

/// Writes Gradescope's file, if one was asked for.
fn write_gradescope_file(args: &Args, report: &Report) -> Result<(), Error> {
    let Some(path) = &args.gradescope else { return Ok(()) };
    overwrite_privately(path, report.gradescope().as_bytes())
        .map_err(|cause| unwritable(path, &cause, "--gradescope"))
}
