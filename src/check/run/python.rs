//! Compiles a Python program, and says how to start it.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::launch::Launch;
use super::local::Setting;
use super::{Language, Unrunnable};

/// Checks the file's syntax, and returns how to run it under the launcher.
pub fn prepare(setting: &Setting, project: &Path, original: &Path) -> Result<Launch, Unrunnable> {
    const COMPILE: &str = "import sys; sys.tracebacklimit = 0; \
        compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    // With this path, a traceback shows no temporary folder.
    let file = original.strip_prefix(project).map_err(io::Error::other)?;
    setting.workspace.copy_file(original, file)?;
    let compile = setting.interpret(vec!["-c".into(), COMPILE.into(), file.into()]);
    let finished = compile.run_to_end(setting.deadline)?;
    if !finished.is_success {
        let tool = setting.toolchain.title.clone();
        let output = finished.output;
        let is_about_file = output.contains("Error: ") && !output.contains("Fatal Python error");
        if is_about_file {
            return Err(Unrunnable::DoesNotCompile { tool, output });
        }
        return Err(Unrunnable::BrokenTool { tool, output });
    }

    let launcher = Path::new("launcher.py");
    setting.workspace.write(launcher, Language::Python.launcher())?;
    let launcher = setting.workspace.build().join(launcher);
    Ok(setting.interpret(vec![OsString::from("-B"), launcher.into(), file.into()]))
}
