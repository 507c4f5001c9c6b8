//! Makes a student's file or command into a program that runs on this computer.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use tokio_util::sync::CancellationToken;

use super::console::{Habits, LocalConsole};
use super::launch::{Confinement, Deadline, Launch};
use super::process::Process;
use super::program::{Answer, Console, Program, TIME_LIMIT};
use super::source::{Language, Source};
use super::streams::Streams;
use super::toolchain::Toolchain;
use super::workspace::Workspace;
use super::{Unrunnable, javac, python};
use crate::records::folder;

/// A program that pauses in every turn is mostly idle, so many games can run at once.
const GAMES_AT_ONCE_IF_IDLE: usize = 32;

/// Prepares programs. It looks for each toolchain once, however many programs there are.
pub struct Runner {
    is_confined: bool,
    interrupt: CancellationToken,
    jdk: OnceLock<Result<Toolchain, Unrunnable>>,
    python: OnceLock<Result<Toolchain, Unrunnable>>,
}

/// Where and with what one program is compiled and run.
pub(super) struct Setting<'a> {
    pub toolchain: &'a Toolchain,
    pub workspace: &'a Workspace,
    pub deadline: &'a Deadline,
    pub is_confined: bool,
}

/// A program on this computer that is ready to play.
pub struct LocalProgram {
    launch: Launch,
    /// Java and Python run under one, which tells when they wait for input.
    pub(super) has_launcher: bool,
    /// Whether its code asks for Java's console, which it does not get.
    pub(super) uses_console: bool,
    pub(super) habits: Habits,
    cores: usize,
    deadline: Deadline,
    _workspace: Workspace,
}

impl Runner {
    /// Cancelling `interrupt` ends every program at once.
    pub fn new(is_confined: bool, interrupt: CancellationToken) -> Self {
        Self { is_confined, interrupt, jdk: OnceLock::new(), python: OnceLock::new() }
    }

    /// Whether the check was interrupted, as by Ctrl-C.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_cancelled()
    }

    /// Copies the program's files to a temporary folder, and compiles it there. Its games will
    /// use that many cores.
    pub fn prepare(&self, source: &Source, cores: usize) -> Result<LocalProgram, Unrunnable> {
        let deadline =
            Deadline { time: Instant::now() + TIME_LIMIT, interrupt: self.interrupt.clone() };
        let workspace = Workspace::new()?;
        let mut uses_console = false;
        let launch = match source {
            Source::File { project, file } => {
                let language = Language::of(file).unwrap_or(Language::Python);
                let setting = Setting {
                    toolchain: self.toolchain(language, &deadline)?,
                    workspace: &workspace,
                    deadline: &deadline,
                    is_confined: self.is_confined,
                };
                workspace.copy_project(project, folder(file));
                match language {
                    Language::Java => {
                        let files = javac::read_files(project, file)?;
                        uses_console = files.iter().any(|file| file.uses_console());
                        javac::prepare(&setting, &files)?
                    }
                    Language::Python => python::prepare(&setting, project, file)?,
                }
            }
            Source::Command(name, arguments) if self.is_confined => {
                self.confine_command(name, arguments, &workspace, &deadline)?
            }
            Source::Command(name, arguments) => Launch {
                program: name.into(),
                arguments: arguments.clone(),
                folder: ".".into(),
                confinement: None,
            },
        };
        Ok(LocalProgram {
            launch,
            has_launcher: matches!(source, Source::File { .. }),
            uses_console,
            habits: Habits::default(),
            cores,
            deadline,
            _workspace: workspace,
        })
    }

    fn toolchain(&self, language: Language, deadline: &Deadline) -> Result<&Toolchain, Unrunnable> {
        let found = match language {
            Language::Java => self.jdk.get_or_init(|| Toolchain::find_jdk(deadline)),
            Language::Python => self.python.get_or_init(|| Toolchain::find_python(deadline)),
        };
        found.as_ref().map_err(Unrunnable::clone)
    }

    /// Takes the current folder for the submission, and runs the command in a copy of it. The
    /// command may also read the files that it names by their full paths.
    fn confine_command(
        &self,
        name: &OsStr,
        arguments: &[OsString],
        workspace: &Workspace,
        deadline: &Deadline,
    ) -> Result<Launch, Unrunnable> {
        let current = env::current_dir()?;
        workspace.copy_project(&current, &current);
        let (program, mut readable) = match name.to_str() {
            Some(name @ ("java" | "python3")) => {
                let language = if name == "java" { Language::Java } else { Language::Python };
                let toolchain = self.toolchain(language, deadline)?;
                (toolchain.interpreter.clone(), toolchain.readable.clone())
            }
            _ => {
                let found =
                    find_command(name, &workspace.work()).or_else(|| find_command(name, &current));
                let program = found.ok_or_else(|| missing(name))?;
                (program.clone(), vec![program])
            }
        };
        let named = arguments.iter().map(PathBuf::from);
        readable.extend(named.filter(|path| path.is_absolute() && path.is_file()));
        // The program could replace a file of its own with a link, and so open the link's target.
        readable.retain(|path| !path.starts_with(workspace.path()));
        Ok(Launch {
            program,
            arguments: arguments.into(),
            folder: workspace.work(),
            confinement: Some(Confinement { readable, writable: workspace.path().into() }),
        })
    }
}

/// Returns the number that a program gets if it seeds its dice with the second.
pub(super) fn current_second() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// Finds a command as a shell in that folder would.
fn find_command(name: &OsStr, start: &Path) -> Option<PathBuf> {
    let folders = if Path::new(name).iter().count() > 1 {
        vec![start.into()]
    } else {
        env::split_paths(&env::var_os("PATH")?).collect()
    };
    folders.iter().map(|folder: &PathBuf| start.join(folder).join(name)).find(|path| path.is_file())
}

fn missing(name: &OsStr) -> Unrunnable {
    let remedy = "Check the name. A program in this folder needs ./ before it.";
    Unrunnable::Missing { name: name.display().to_string(), remedy }
}

impl Setting<'_> {
    /// Returns how to start the interpreter with those arguments, beside the program's files.
    pub fn interpret(&self, arguments: Vec<OsString>) -> Launch {
        let confinement = Confinement {
            readable: self.toolchain.readable.clone(),
            writable: self.workspace.path().into(),
        };
        Launch {
            program: self.toolchain.interpreter.clone(),
            arguments,
            folder: self.workspace.work(),
            confinement: self.is_confined.then_some(confinement),
        }
    }
}

impl Program for LocalProgram {
    fn start(&self) -> Result<(Box<dyn Console + '_>, Answer), Unrunnable> {
        let (console, greeting) = LocalConsole::open(self)?;
        Ok((Box::new(console), greeting))
    }

    fn games_at_once(&self, does_pause: bool) -> usize {
        if does_pause { GAMES_AT_ONCE_IF_IDLE } else { self.cores }
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.has_passed()
    }

    fn wait_for_next_second(&self) {
        let second = current_second();
        while current_second() == second && !self.is_out_of_time() {
            thread::sleep(Duration::from_millis(20));
        }
        // C's `time` reads a coarser clock, which is up to a tick behind.
        thread::sleep(Duration::from_millis(10));
    }

    fn must_guess(&self) -> bool {
        !self.has_launcher && !self.habits.is_seen_reading()
    }
}

impl LocalProgram {
    /// Starts it once more. A command gets a terminal, as it may print nothing to a pipe.
    pub(super) fn spawn(&self) -> Result<Process, Unrunnable> {
        let streams = if self.has_launcher { Streams::pipes() } else { Streams::terminal() };
        self.launch.spawn(streams?).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => missing(self.launch.program.as_os_str()),
            _ => cause.into(),
        })
    }

    /// Returns the name of what is started.
    pub(super) fn name(&self) -> String {
        self.launch.program.display().to_string()
    }
}
