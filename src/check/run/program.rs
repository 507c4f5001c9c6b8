//! Makes a student's file into a command that can be started many times.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use super::console::Habits;
use super::java::JavaFile;
use super::process::{Process, Received};
use crate::unicode;

/// For compiling one program and playing all its games.
const TIME_LIMIT: Duration = Duration::from_secs(300);
const MAX_SOURCE_BYTES: u64 = 1_000_000;
/// They make a short run of the JVM quicker.
const JVM_OPTIONS: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx256m"];
/// On Windows, `python3` is often only a link to the Microsoft Store.
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Java,
    Python,
}

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

pub enum Source {
    /// The other files are compiled with it if it uses their classes.
    Java {
        file: PathBuf,
        others: Vec<PathBuf>,
    },
    Python(PathBuf),
    Command(OsString, Vec<OsString>),
}

#[derive(Debug, thiserror::Error)]
pub enum Unrunnable {
    #[error("The program does not compile. Mend the first error, and check it again.")]
    DoesNotCompile(String),
    #[error("The program has no main method, so Java cannot start it.")]
    NoMain,
    #[error("Cannot find {0}, so the program was not run. {1}")]
    Missing(String, &'static str),
    #[error("{0} does not work on this computer, so the program was not run.")]
    Broken(String, String),
    #[error("The program could not be run: {0}.")]
    Io(#[from] io::Error),
}

pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    /// It holds the classes, and any files that the program writes. A command has none.
    folder: Option<TempDir>,
    pub(super) habits: Habits,
    deadline: Instant,
    interrupt: CancellationToken,
}

impl Program {
    pub fn prepare(source: &Source, interrupt: &CancellationToken) -> Result<Self, Unrunnable> {
        let is_file = !matches!(source, Source::Command(..));
        let mut program = Self {
            name: OsString::new(),
            arguments: Vec::new(),
            folder: is_file.then(|| TempDir::with_prefix("nimlab-")).transpose()?,
            habits: Habits::default(),
            deadline: Instant::now() + TIME_LIMIT,
            interrupt: interrupt.clone(),
        };
        match source {
            Source::Java { file, others } => program.prepare_java(file, others)?,
            Source::Python(file) => program.prepare_python(file)?,
            Source::Command(name, arguments) => program.set(name, arguments),
        }
        Ok(program)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.interrupt.is_cancelled() || Instant::now() > self.deadline
    }

    /// Java and Python run under one, which is in the folder.
    pub(super) fn has_launcher(&self) -> bool {
        self.folder.is_some()
    }

    /// Whether quiet is all that tells us when it waits.
    pub fn must_guess(&self) -> bool {
        !self.has_launcher() && !self.habits.is_seen_reading.load(Relaxed)
    }

    pub(super) fn spawn(&self) -> Result<Process, Unrunnable> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments).envs([("PYTHONUNBUFFERED", "1"), ("PYTHONUTF8", "1")]);
        if let Some(folder) = &self.folder {
            // These could clash with our options, and the JVM prints a line about them.
            command.current_dir(folder).env_remove("JAVA_TOOL_OPTIONS").env_remove("_JAVA_OPTIONS");
        }
        Process::spawn(command).map_err(|cause| {
            let remedy = match self.name.to_str() {
                Some("java" | "javac") => "Install a JDK, and put its bin folder on the PATH.",
                Some(PYTHON) => "Install Python 3, and put it on the PATH.",
                _ => "Check the name. A program in this folder needs ./ before it.",
            };
            match cause.kind() {
                ErrorKind::NotFound => Unrunnable::Missing(self.name(), remedy),
                _ => cause.into(),
            }
        })
    }

    pub(super) fn name(&self) -> String {
        self.name.display().to_string()
    }

    fn set(
        &mut self,
        name: impl Into<OsString>,
        arguments: impl IntoIterator<Item: Into<OsString>>,
    ) {
        (self.name, self.arguments) =
            (name.into(), arguments.into_iter().map(Into::into).collect());
    }

    fn prepare_java(&mut self, file: &Path, others: &[PathBuf]) -> Result<(), Unrunnable> {
        let file = JavaFile::new(read_source(file)?);
        let main_class = file.main_class();
        let others = others.iter().flat_map(|path| read_source(path)).map(JavaFile::new);
        let mut names = vec!["nimlab/Launcher.java".to_owned()];
        self.write(&names[0], include_str!("Launcher.java"))?;
        for file in file.with_needed(others.collect()) {
            let name = format!("{}.java", file.stem());
            if !names.contains(&name) {
                self.write(&name, &file.text)?;
                names.push(name);
            }
        }
        // Joining strings inline saves each game a third of its time.
        let options =
            "-encoding UTF-8 -proc:none -nowarn -Xmaxerrs 3 -XDstringConcat=inline -cp . -d ."
                .split(' ');
        let jvm_options = JVM_OPTIONS.iter().map(|option| format!("-J{option}"));
        self.set("javac", jvm_options.chain(options.map(String::from)).chain(names));
        self.compile(".java:")?;

        let main_class = main_class.ok_or(Unrunnable::NoMain)?;
        let options = "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -cp . nimlab.Launcher";
        self.set("java", JVM_OPTIONS.into_iter().chain(options.split(' ')).chain([&*main_class]));
        Ok(())
    }

    fn prepare_python(&mut self, file: &Path) -> Result<(), Unrunnable> {
        // Asking for the interpreter's own path spares each game a wrapper such as pyenv's.
        const COMPILE: &str = "import sys; sys.tracebacklimit = 0; \
            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
        let file = path::absolute(file)?.into_os_string();
        self.set(PYTHON, ["-c".into(), COMPILE.into(), file.clone()]);
        let output = self.compile("Error: ")?;
        self.write("launcher.py", include_str!("launcher.py"))?;
        let python = output.lines().next_back().unwrap_or(PYTHON);
        self.set(python, ["-B".into(), "launcher.py".into(), file]);
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let path = PathBuf::from_iter(self.folder.iter().map(TempDir::path).chain([name.as_ref()]));
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)
    }

    /// Runs a compiler. If it fails without `error` in its output, that is not the student's fault.
    fn compile(&self, error: &str) -> Result<String, Unrunnable> {
        let mut process = self.spawn()?;
        let is_success = loop {
            if self.is_out_of_time() {
                return Err(io::Error::from(ErrorKind::TimedOut).into());
            }
            if process.receive(Duration::from_millis(5)) == Received::TooMuch {
                break false;
            }
            if let Some(status) = process.exit_status()? {
                process.catch_up();
                break status.success();
            }
        };
        match process.take() {
            output if is_success => Ok(output),
            output if output.contains(error) => Err(Unrunnable::DoesNotCompile(output)),
            output => Err(Unrunnable::Broken(self.name(), output)),
        }
    }
}

/// A file's text, in whatever encoding the student's editor saved it.
pub fn read_source(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SOURCE_BYTES).read_to_end(&mut bytes)?;
    let text = unicode::decode(&bytes, None).filter(|_| bytes.len() as u64 != MAX_SOURCE_BYTES);
    let (text, _) = text.ok_or(io::Error::other("the file is not plain text of under 1 MB"))?;
    Ok(text)
}
