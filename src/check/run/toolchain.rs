//! Finds the JDK and Python, and the folders that a confined program needs to run on them.
//!
//! What is on the PATH may be a version manager's script. It is asked once, unconfined and with no
//! student's file in sight, where the real tool is.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Unrunnable;
use super::launch::{Deadline, Launch};
use super::workspace::Workspace;

/// The names under which Python is looked for, the usual one first. On Windows, `python3` and even
/// `python` may be only a link to the Microsoft Store.
const PYTHONS: &[&str] = if cfg!(windows) { &["python", "py"] } else { &["python3"] };

/// The options that make javac's JVM print its properties and stop. Each release of Java takes the
/// encoding from one of the first two.
const JAVA_QUESTION: [&str; 4] = [
    "-J-Dstderr.encoding=UTF-8",
    "-J-Dsun.stderr.encoding=UTF-8",
    "-J-XshowSettings:properties",
    "-J-version",
];

/// A script that makes Python print its version and its paths, as lines of the form `key = value`.
const PYTHON_QUESTION: &str = "import sys; print('version =', sys.version.split()[0]); \
    [print(key, '=', getattr(sys, key)) for key in ('executable', 'prefix', 'base_prefix')]";

/// A JDK or a Python.
#[derive(Clone)]
pub struct Toolchain {
    /// The full path of `java` or `python`.
    pub interpreter: PathBuf,
    /// The name and the version, such as "JDK 17.0.15".
    pub title: String,
    /// The files and folders that a confined program must read to run on this toolchain.
    pub readable: Vec<PathBuf>,
}

impl Toolchain {
    /// Finds the JDK that `javac` belongs to. The `java` on the PATH may be an older one.
    pub fn find_jdk(deadline: &Deadline) -> Result<Self, Unrunnable> {
        let remedy = "Install a JDK, and put its bin folder on the PATH.";
        let output = ask("javac", &JAVA_QUESTION, remedy, deadline)?;
        Self::read_jdk(&output).ok_or(Unrunnable::BrokenTool { tool: "javac".into(), output })
    }

    /// Reads the answer to `JAVA_QUESTION`. Returns `None` if a property is missing.
    fn read_jdk(output: &str) -> Option<Self> {
        let home = value(output, "java.home")?;
        let version = value(output, "java.version")?;
        // In Java 8, the home is a folder within the JDK.
        let home = Path::new(home.strip_suffix("jre").unwrap_or(home));
        Some(Self {
            interpreter: home.join("bin").join("java"),
            title: format!("JDK {version}"),
            readable: vec![home.into()],
        })
    }

    /// Finds the first Python that works. If none does, the error is about the usual one.
    pub fn find_python(deadline: &Deadline) -> Result<Self, Unrunnable> {
        let usual = Self::find_python_named(PYTHONS[0], deadline);
        if usual.is_err() {
            for name in &PYTHONS[1..] {
                if let Ok(python) = Self::find_python_named(name, deadline) {
                    return Ok(python);
                }
            }
        }
        usual
    }

    /// Finds the Python that has this name on the PATH.
    fn find_python_named(name: &str, deadline: &Deadline) -> Result<Self, Unrunnable> {
        let remedy = "Install Python 3, and put it on the PATH.";
        let output = ask(name, &["-c", PYTHON_QUESTION], remedy, deadline)?;
        Self::read_python(&output).ok_or(Unrunnable::BrokenTool { tool: name.into(), output })
    }

    /// Reads the answer to `PYTHON_QUESTION`. Returns `None` if a value is missing.
    fn read_python(output: &str) -> Option<Self> {
        let version = value(output, "version")?;
        let executable = value(output, "executable")?;

        // A prefix may be a home folder or a course's folder, so only these parts of it are opened.
        let mut readable = vec![PathBuf::from(executable)];
        for key in ["prefix", "base_prefix"] {
            let prefix = Path::new(value(output, key)?);
            for part in ["lib", "lib64", "pyvenv.cfg"] {
                readable.push(prefix.join(part));
            }
        }
        Some(Self { interpreter: executable.into(), title: format!("Python {version}"), readable })
    }
}

/// Runs a tool from the PATH in an empty folder, and returns what it prints. `remedy` says what to
/// do if the tool is missing.
fn ask(
    name: &str,
    arguments: &[&str],
    remedy: &'static str,
    deadline: &Deadline,
) -> Result<String, Unrunnable> {
    let empty = Workspace::new()?;
    let launch = Launch {
        program: name.into(),
        arguments: arguments.iter().map(OsString::from).collect(),
        folder: empty.work_folder(),
        confinement: None,
    };
    match launch.run_to_end(deadline) {
        Ok(finished) => Ok(finished.output),
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            Err(Unrunnable::Missing { name: name.into(), remedy })
        }
        Err(cause) => Err(cause.into()),
    }
}

/// Finds the value in a line of the form `key = value`.
fn value<'a>(output: &'a str, key: &str) -> Option<&'a str> {
    output.lines().find_map(|line| line.trim().strip_prefix(key)?.strip_prefix(" = "))
}
