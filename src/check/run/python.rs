//! Compiles a Python program, and says how to start it.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::launch::Launch;
use super::local::RunContext;
use super::{Language, Unrunnable};

/// A script that compiles the file which it is given, and prints a syntax error with no traceback.
const COMPILE: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// Checks the file's syntax, and returns how to run it under the launcher.
pub fn prepare(
    context: &RunContext,
    project: &Path,
    original: &Path,
) -> Result<Launch, Unrunnable> {
    // With a path from the project on, a traceback shows no temporary folder.
    let file = original.strip_prefix(project).map_err(io::Error::other)?;
    context.workspace.copy_file(original, file)?;
    check_syntax(context, file)?;

    let launcher = Path::new("launcher.py");
    context.workspace.write(launcher, Language::Python.launcher())?;
    let launcher = context.workspace.build_folder().join(launcher);
    Ok(context.interpreter_with(vec![OsString::from("-B"), launcher.into(), file.into()]))
}

/// Compiles the file without running it. The error says whether the file or Python is at fault.
fn check_syntax(context: &RunContext, file: &Path) -> Result<(), Unrunnable> {
    let compile = context.interpreter_with(vec!["-c".into(), COMPILE.into(), file.into()]);
    let finished = compile.run_to_end(context.deadline)?;
    if finished.is_success {
        return Ok(());
    }

    let tool = context.toolchain.title.clone();
    let output = finished.output;
    // A fault in the file gives a line such as `SyntaxError: invalid syntax`. A Python that cannot
    // start may print such a line too, after `Fatal Python error`.
    let is_about_file = output.contains("Error: ") && !output.contains("Fatal Python error");
    if is_about_file {
        Err(Unrunnable::DoesNotCompile { tool, output })
    } else {
        Err(Unrunnable::BrokenTool { tool, output })
    }
}
