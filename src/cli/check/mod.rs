//! `nimlab check`: plays against a student's program, or against those of a whole class.

mod class;
mod one;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use super::options::parse_game;
use super::signals::{hangup_would_kill, stop_signal};
use crate::check::{Checker, Confinement, HeapRules, Runner, confine_and_run, try_confinement};
use crate::error::Error;

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// The arguments of `nimlab check`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").required(true))]
#[command(override_usage = "nimlab check [OPTIONS] FILE\n       \
    nimlab check [OPTIONS] -- COMMAND...\n       nimlab check [OPTIONS] --each FOLDER")]
#[command(after_help = "For one program, the exit status is 0 if every check passes, 1 if any \
    fails or it does not compile, and 3 if none fails but some are unknown.")]
pub struct Args {
    /// A Java or Python program such as Nim.java, or a folder or a zip file with one in it
    #[arg(group = "program")]
    file: Option<PathBuf>,

    /// How to start a program in any other language
    #[arg(group = "program", last = true)]
    command: Vec<OsString>,

    /// The rules: one heap from which 1 to K are taken, such as "stones take 1-4 misere"
    #[arg(long, default_value = "classic", value_parser = parse_rules)]
    game: HeapRules,

    /// Print one JSON object
    #[arg(long, conflicts_with = "each")]
    json: bool,

    /// Confine the program, and write Gradescope's results.json here, whatever goes wrong
    #[arg(long, conflicts_with = "each", value_name = "FILE")]
    gradescope: Option<PathBuf>,

    /// Confine and check every submission in this folder or zip file: a download from Canvas,
    /// Moodle or Blackboard, or a folder for each student
    #[arg(long, group = "program", value_name = "FOLDER")]
    each: Option<PathBuf>,

    /// With --each, keep each student's report in this folder
    #[arg(long, conflicts_with_all = ["file", "command"], value_name = "DIR")]
    out: Option<PathBuf>,

    /// With --each, print the rows as CSV, which nimlab award --from reads
    #[arg(long, conflicts_with_all = ["file", "command"])]
    csv: bool,

    /// With --each or --gradescope, run students' code with all your rights. Use it only in a
    /// container of your own
    #[arg(long)]
    unconfined: bool,
}

/// The arguments of `nimlab confine`, with which `nimlab check` starts a confined program.
#[derive(clap::Args)]
pub struct ConfineArgs {
    #[command(flatten)]
    confinement: Confinement,

    #[arg(last = true)]
    command: Vec<OsString>,
}

/// Gives up this process's rights, and replaces it with the command.
pub fn confine(args: &ConfineArgs) -> Result<(), Error> {
    confine_and_run(&args.confinement, &args.command).map_err(Error::failure)
}

/// Runs the check, and returns its exit status.
///
/// The programs have sessions of their own, which Ctrl-C does not reach. So we catch it, and let
/// the work stop them and remove its folders.
pub async fn run(args: Args) -> Result<ExitCode, Error> {
    // A terminal that is closed must not leave the programs behind, so we catch SIGHUP too. Under
    // `nohup` we do not, as the signal is ignored and stderr is no terminal. Only Linux tells
    // whether it is ignored, so elsewhere the terminal alone decides.
    let signal = stop_signal(hangup_would_kill() || io::stderr().is_terminal())?;
    #[cfg(target_os = "linux")]
    let _orphans = crate::check::Orphans::adopt();

    let interrupt = CancellationToken::new();
    let checker = Checker {
        runner: Runner::new(args.is_confined(), interrupt.clone()),
        rules: args.game.clone(),
        cores: thread::available_parallelism().map_or(1, usize::from),
    };
    let work = spawn_blocking(move || match &args.each {
        Some(folder) => class::run(&args, folder, checker),
        None => one::run(&args, &checker),
    });
    tokio::spawn(async move {
        signal.await;
        interrupt.cancel();
    });
    work.await.map_err(Error::failure)?
}

/// Reads `--game`, and refuses a game that cannot be checked.
fn parse_rules(text: &str) -> Result<HeapRules, String> {
    HeapRules::from_setup(parse_game(text)?).map_err(|error| error.to_string())
}

impl Args {
    /// Whether the programs are other people's, and so must be confined.
    fn is_confined(&self) -> bool {
        (self.each.is_some() || self.gradescope.is_some()) && !self.unconfined
    }

    /// Fails if the programs must be confined, and this system cannot do that.
    fn require_confinement(&self) -> Result<(), Error> {
        if !self.is_confined() {
            return Ok(());
        }
        try_confinement().map_err(|cause| {
            Error::usage(format!(
                "cannot confine students' programs here, so none was run: {cause}. Use Linux 6.2 \
                 or later. Or run the check in a container or a virtual machine that holds nothing \
                 but the submissions, and add --unconfined."
            ))
        })
    }
}
