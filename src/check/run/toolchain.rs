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

/// On Windows, `python3` and even `python` may be only a link to the Microsoft Store.
const PYTHONS: &[&str] = if cfg!(windows) { &["python", "py"] } else { &["python3"] };

/// With these, javac's JVM prints its properties and stops. Each release of Java takes the encoding
/// from one of the first two.
const JAVA_QUESTION: [&str; 4] = [
    "-J-Dstderr.encoding=UTF-8",
    "-J-Dsun.stderr.encoding=UTF-8",
    "-J-XshowSettings:properties",
    "-J-version",
];

/// A JDK or a Python.
#[derive(Clone)]
pub struct Toolchain {
    /// `java` or `python`, by its full path.
    pub interpreter: PathBuf,
    /// Such as "JDK 17.0.15".
    pub title: String,
    /// The files and folders that belong to it.
    pub readable: Vec<PathBuf>,
}

impl Toolchain {
    /// Finds the JDK that `javac` belongs to. The `java` on the PATH may be an older one.
    pub fn find_jdk(deadline: &Deadline) -> Result<Self, Unrunnable> {
        let remedy = "Install a JDK, and put its bin folder on the PATH.";
        let output = ask("javac", &JAVA_QUESTION, remedy, deadline)?;
        let (Some(home), Some(version)) =
            (value(&output, "java.home"), value(&output, "java.version"))
        else {
            return Err(Unrunnable::BrokenTool { tool: "javac".into(), output });
        };
        // In Java 8, the home is a folder within the JDK.
        let home = Path::new(home.strip_suffix("jre").unwrap_or(home));
        Ok(Self {
            interpreter: home.join("bin").join("java"),
            title: format!("JDK {version}"),
            readable: vec![home.into()],
        })
    }

    /// Finds the first Python that works. If none does, the error is about the usual one.
    pub fn find_python(deadline: &Deadline) -> Result<Self, Unrunnable> {
        let mut found = Self::python_called(PYTHONS[0], deadline);
        for name in &PYTHONS[1..] {
            found = found.or_else(|cause| Self::python_called(name, deadline).or(Err(cause)));
        }
        found
    }

    fn python_called(name: &str, deadline: &Deadline) -> Result<Self, Unrunnable> {
        const SCRIPT: &str = "import sys; print('version =', sys.version.split()[0]); \
            [print(key, '=', getattr(sys, key)) for key in ('executable', 'prefix', 'base_prefix')]";
        let remedy = "Install Python 3, and put it on the PATH.";
        let output = ask(name, &["-c", SCRIPT], remedy, deadline)?;
        let values =
            ["version", "executable", "prefix", "base_prefix"].map(|key| value(&output, key));
        let [Some(version), Some(executable), Some(prefix), Some(base_prefix)] = values else {
            return Err(Unrunnable::BrokenTool { tool: name.into(), output });
        };
        // A prefix may be a home folder or a course's folder, so only these parts of it are opened.
        let mut readable = vec![PathBuf::from(executable)];
        for prefix in [prefix, base_prefix] {
            readable
                .extend(["lib", "lib64", "pyvenv.cfg"].map(|part| Path::new(prefix).join(part)));
        }
        Ok(Self { interpreter: executable.into(), title: format!("Python {version}"), readable })
    }
}

/// Runs a tool from the PATH in an empty folder, and returns what it prints.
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
        folder: empty.work(),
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
