//! The command line.

mod award;
mod backup;
mod check;
mod code_file;
mod grading;
mod input;
mod lessons;
mod options;
mod output;
mod play;
mod preview;
mod results;
mod roster;
mod roster_file;
mod serve;
mod signals;
mod solve;
mod staff;
mod storage;
mod teach;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Parser, Subcommand};

use crate::error::{Error, print_note};
use options::Options;
use storage::Storage;

/// A Nim server for teaching labs. Start it, then play with: nc localhost 4000
#[derive(Parser)]
#[command(name = "nimlab", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of serve")]
    serve: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve players (the default)
    Serve(Options),
    /// Share the server with the room, and open the page from which to run your course
    Teach(teach::Args),
    /// Play on this terminal, with no network and no log
    Play(play::Args),
    /// Say who wins a position and why, and list every winning move
    Solve(solve::Args),
    /// Play against your own Nim program and say what is wrong with it, or check a whole class
    Check(check::Args),
    #[command(hide = true)]
    Confine(check::ConfineArgs),
    /// Print the built-in lessons, to edit and serve with --lessons
    Lessons,
    /// Enrol a class and issue login codes
    Roster(roster::Args),
    /// Save or print which marks count, their weights, and the due time
    Grading(grading::Args),
    /// Show who has done what, or write a file for your gradebook
    Results(results::Args),
    /// Record a mark by hand, such as a demo, or for the programs that check has judged
    Award(award::Args),
    /// Make a late mark count
    Extend(award::ExtendArgs),
    /// Take a mark back
    Revoke(award::MarkArgs),
    /// Add, list or remove the TAs and instructors
    Staff(staff::Args),
    /// Put the database aside under a dated name, and keep only the staff and the weights
    NewTerm(Storage),
    /// Copy the database to a new, private file; the server may be running
    Backup(backup::BackupArgs),
    /// Replace the database with a backup, and keep what it replaces under a dated name
    Restore(backup::RestoreArgs),
}

/// Runs `nimlab` with this process's arguments, and returns its exit status.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| with_tip(error).exit());
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(options) => block_on(serve::run(options)),
        Command::Teach(args) => block_on(teach::run(args)),
        Command::Play(args) => block_on(play::run(args)),
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => return block_on(check::run(args)).unwrap_or_else(report),
        Command::Confine(args) => check::confine(&args),
        Command::Lessons => lessons::run(),
        Command::Roster(args) => roster::run(&args),
        Command::Grading(args) => grading::run(&args),
        Command::Results(args) => results::run(&args),
        Command::Award(args) => award::run(&args),
        Command::Extend(args) => award::extend(&args),
        Command::Revoke(args) => award::revoke(&args),
        Command::Staff(args) => staff::run(&args),
        Command::NewTerm(storage) => staff::new_term(&storage),
        Command::Backup(args) => backup::backup(&args),
        Command::Restore(args) => backup::restore(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report(error),
    }
}

/// Adds a tip to clap's error about a word that follows an option of `serve`. clap itself would
/// only call that word an unusable subcommand.
fn with_tip(mut error: clap::Error) -> clap::Error {
    if error.kind() == ErrorKind::ArgumentConflict
        && error.get(ContextKind::InvalidSubcommand).is_some()
    {
        let tip = "put options after the subcommand, and a game of several words in quotes";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Prints an error on stderr, and returns its exit status.
fn report(error: Error) -> ExitCode {
    print_note(&error);
    error.exit_status().into()
}

/// Runs the work to its end, on a runtime with one thread. One thread serves a lecture hall, and
/// shares its time out more evenly than several do.
fn block_on<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|cause| {
        Error::failure(format!("cannot start: {cause}. Check the limit on open files (ulimit -n)."))
    })?;
    let outcome = runtime.block_on(work);
    // A read of stdin or a write to a stalled stream cannot be cancelled, so do not wait for one.
    runtime.shutdown_background();
    outcome
}
