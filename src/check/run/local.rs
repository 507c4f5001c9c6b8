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

/// How many games run at once against a program that pauses in every turn, and so is mostly idle.
const GAMES_AT_ONCE_IF_IDLE: usize = 32;

/// Makes programs ready to play. It looks for each toolchain once, however many programs there are.
pub struct Runner {
    is_confined: bool,
    interrupt: CancellationToken,
    jdk: OnceLock<Result<Toolchain, Unrunnable>>,
    python: OnceLock<Result<Toolchain, Unrunnable>>,
}

/// The tools, the folder and the limits with which one program is compiled and run.
pub(super) struct RunContext<'a> {
    pub toolchain: &'a Toolchain,
    pub workspace: &'a Workspace,
    pub deadline: &'a Deadline,
    pub is_confined: bool,
}

/// A program on this computer that is ready to play.
pub struct LocalProgram {
    launch: Launch,
    /// Whether the program runs under a launcher, which says when it waits for input. Java and
    /// Python files do.
    pub(super) has_launcher: bool,
    /// Whether the program's code asks for Java's console, which it does not get.
    pub(super) uses_console: bool,
    pub(super) habits: Habits,
    /// How many of its games may compute at once.
    cores: usize,
    deadline: Deadline,
    /// The program's temporary folder, which is removed when this is dropped.
    _workspace: Workspace,
}

impl Runner {
    /// Makes a runner that confines its programs or not. Cancelling `interrupt` ends every program
    /// at once.
    pub fn new(is_confined: bool, interrupt: CancellationToken) -> Self {
        Self { is_confined, interrupt, jdk: OnceLock::new(), python: OnceLock::new() }
    }

    /// Whether the check was interrupted, as by Ctrl-C.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_cancelled()
    }

    /// Copies the program's files to a temporary folder, and compiles it there. `cores` is how
    /// many of its games may compute at once.
    pub fn prepare(&self, source: &Source, cores: usize) -> Result<LocalProgram, Unrunnable> {
        let deadline =
            Deadline { time: Instant::now() + TIME_LIMIT, interrupt: self.interrupt.clone() };
        let workspace = Workspace::new()?;
        let mut uses_console = false;
        let launch = match source {
            Source::File { project, file } => {
                let language = Language::from_extension(file).unwrap_or(Language::Python);
                let context = RunContext {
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
                        javac::prepare(&context, &files)?
                    }
                    Language::Python => python::prepare(&context, project, file)?,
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

    /// Returns the JDK or the Python, which is looked for on the first call.
    fn toolchain(&self, language: Language, deadline: &Deadline) -> Result<&Toolchain, Unrunnable> {
        let found = match language {
            Language::Java => self.jdk.get_or_init(|| Toolchain::find_jdk(deadline)),
            Language::Python => self.python.get_or_init(|| Toolchain::find_python(deadline)),
        };
        found.as_ref().map_err(Unrunnable::clone)
    }

    /// Returns how to run a command confined, in a copy of the current folder, which is taken for
    /// the submission. The command may also read the files that it names by their full paths.
    fn confine_command(
        &self,
        name: &OsStr,
        arguments: &[OsString],
        workspace: &Workspace,
        deadline: &Deadline,
    ) -> Result<Launch, Unrunnable> {
        let current = env::current_dir()?;
        workspace.copy_project(&current, &current);

        let program;
        let mut readable;
        if let Some(language) = language_of_command(name) {
            let toolchain = self.toolchain(language, deadline)?;
            program = toolchain.interpreter.clone();
            readable = toolchain.readable.clone();
        } else {
            program = find_command(name, &workspace.work_folder())
                .or_else(|| find_command(name, &current))
                .ok_or_else(|| missing_command(name))?;
            readable = vec![program.clone()];
        }

        let named = arguments.iter().map(PathBuf::from);
        readable.extend(named.filter(|path| path.is_absolute() && path.is_file()));
        // Files in the workspace are readable anyway. If one were listed too, the program could
        // replace it with a link, and its next run could read the link's target.
        readable.retain(|path| !path.starts_with(workspace.path()));
        Ok(Launch {
            program,
            arguments: arguments.into(),
            folder: workspace.work_folder(),
            confinement: Some(Confinement { readable, writable: workspace.path().into() }),
        })
    }
}

/// Returns the seconds since 1970, which is the number that some programs seed their dice with.
pub(super) fn current_second() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// Returns the language of a command that is itself `java` or `python3`.
fn language_of_command(name: &OsStr) -> Option<Language> {
    match name.to_str()? {
        "java" => Some(Language::Java),
        "python3" => Some(Language::Python),
        _ => None,
    }
}

/// Finds a command as a shell in the folder `start` would: `./nim` in that folder, and a bare `nim`
/// on the PATH.
fn find_command(name: &OsStr, start: &Path) -> Option<PathBuf> {
    let is_path = Path::new(name).iter().count() > 1;
    let folders: Vec<PathBuf> = if is_path {
        vec![start.into()]
    } else {
        env::split_paths(&env::var_os("PATH")?).collect()
    };
    folders.iter().map(|folder| start.join(folder).join(name)).find(|path| path.is_file())
}

/// Returns the error for a command that cannot be found.
fn missing_command(name: &OsStr) -> Unrunnable {
    let remedy = "Check the name. A program in this folder needs ./ before it.";
    Unrunnable::Missing { name: name.display().to_string(), remedy }
}

impl RunContext<'_> {
    /// Returns how to start the interpreter with those arguments, beside the program's files.
    pub fn interpreter_with(&self, arguments: Vec<OsString>) -> Launch {
        let confinement = Confinement {
            readable: self.toolchain.readable.clone(),
            writable: self.workspace.path().into(),
        };
        Launch {
            program: self.toolchain.interpreter.clone(),
            arguments,
            folder: self.workspace.work_folder(),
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
    /// Starts the program for one more game. A command gets a terminal, as it may print nothing to
    /// a pipe.
    pub(super) fn spawn(&self) -> Result<Process, Unrunnable> {
        let streams = if self.has_launcher { Streams::pipes() } else { Streams::terminal() };
        self.launch.spawn(streams?).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => missing_command(self.launch.program.as_os_str()),
            _ => cause.into(),
        })
    }

    /// Returns the name of the interpreter or command that is started.
    pub(super) fn name(&self) -> String {
        self.launch.program.display().to_string()
    }
}
