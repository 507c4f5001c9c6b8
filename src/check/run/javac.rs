//! Compiles a Java program, and says how to start it.

use std::env::join_paths;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::Unrunnable;
use super::java::JavaFile;
use super::launch::Launch;
use super::local::RunContext;
use super::source::{Language, read_source};
use crate::check::files::files_below;
use crate::records::folder;

/// The options that make a short run of the JVM quicker, for javac and for the program alike.
const JVM_OPTIONS: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx256m"];
/// The options for javac. We read its messages, so they must be in English. Joining strings inline
/// saves each game a third of its time.
const COMPILER_OPTIONS: &str = "-J-Duser.language=en -encoding UTF-8 -proc:none -nowarn \
    -Xmaxerrs 3 -XDstringConcat=inline -cp . -d .";
/// The options for the student's program. In headless mode, a dialog is an error that we can name,
/// and not a window that waits.
const RUN_OPTIONS: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Djava.awt.headless=true"];
/// How javac says that a feature belongs to a later release.
const NEWER_RELEASE: [&str; 3] = ["or higher to enable", "preview feature", "preview API"];

/// Reads the program's file, and then those others of the project whose classes it uses.
pub fn read_files(project: &Path, file: &Path) -> io::Result<Vec<JavaFile>> {
    let mut paths = files_below(folder(file));
    if folder(file) != project {
        paths.extend(files_below(project));
    }
    let mut others = Vec::new();
    for path in paths.iter().filter(|path| Language::from_extension(path) == Some(Language::Java)) {
        let Ok(other) = read_source(path).map(JavaFile::new) else { continue };
        // Without a package, a class in another folder is some other piece of work.
        if folder(path) == folder(file) || other.has_package() {
            others.push(other);
        }
    }
    Ok(JavaFile::new(read_source(file)?).with_needed(others))
}

/// Compiles the files, of which the first has `main`, and returns how to run it under the launcher.
pub fn prepare(context: &RunContext, files: &[JavaFile]) -> Result<Launch, Unrunnable> {
    compile(context, files)?;
    let main_class = files[0].main_class().ok_or(Unrunnable::NoMain)?;

    // The launcher could call a method that java itself would not, so java is asked first.
    let trial = java(context, &["--dry-run", "-Duser.language=en", &main_class])?;
    let output = trial.run_to_end(context.deadline)?.output;
    // Java 8 does not know the option, and says so in other words.
    if output.starts_with("Error: ") {
        return Err(Unrunnable::RefusedByJava { tool: context.toolchain.title.clone(), output });
    }
    Ok(java(context, &["nimlab.Launcher", &main_class])?)
}

/// Writes the launcher and the files to the build folder, each under the name that javac wants, and
/// compiles them there.
fn compile(context: &RunContext, files: &[JavaFile]) -> Result<(), Unrunnable> {
    let launcher = PathBuf::from("nimlab/Launcher.java");
    context.workspace.write(&launcher, Language::Java.launcher())?;
    let mut names = vec![launcher];
    for file in files {
        let name = file.package_path().join(format!("{}.java", file.stem()));
        // If two files want one name, the first keeps it, so the program's own is never replaced.
        if !names.contains(&name) {
            context.workspace.write(&name, &file.text)?;
            names.push(name);
        }
    }

    let mut arguments: Vec<OsString> =
        JVM_OPTIONS.iter().map(|option| format!("-J{option}").into()).collect();
    arguments.extend(COMPILER_OPTIONS.split(' ').map(OsString::from));
    arguments.extend(names.into_iter().map(OsString::from));
    let javac = Launch {
        program: context.toolchain.interpreter.with_file_name("javac"),
        folder: context.workspace.build_folder(),
        ..context.interpreter_with(arguments)
    };
    let finished = javac.run_to_end(context.deadline)?;
    if finished.is_success {
        return Ok(());
    }
    Err(compile_error(context.toolchain.title.clone(), finished.output))
}

/// Tells from javac's messages whose fault it is that the program does not compile.
fn compile_error(tool: String, output: String) -> Unrunnable {
    // An error in the code names its place, as in `Nim.java:3: error:`.
    if !output.contains(".java:") {
        Unrunnable::BrokenTool { tool, output }
    } else if NEWER_RELEASE.iter().any(|phrase| output.contains(phrase)) {
        Unrunnable::NeedsNewerJava { tool, output }
    } else if lacks_library(&output) {
        Unrunnable::NeedsLibrary { tool, output }
    } else {
        Unrunnable::DoesNotCompile { tool, output }
    }
}

/// Whether the first error is an import from a library that is not here. javac says the same of
/// `system.out` and of `import java.utils.Scanner`, which are the student's own mistakes.
fn lacks_library(output: &str) -> bool {
    // A message such as `Nim.java:1: error: package org.junit does not exist` is followed by the
    // line of code that it is about.
    let mut lines = output.lines().map(str::trim);
    let Some(message) = lines.next() else { return false };
    let Some(code) = lines.next() else { return false };
    let is_standard = message.to_lowercase().contains("package java.");
    message.ends_with("does not exist") && code.starts_with("import ") && !is_standard
}

/// Returns how to start `java` with our options, followed by those arguments.
fn java(context: &RunContext, last_arguments: &[&str]) -> io::Result<Launch> {
    let mut arguments: Vec<OsString> =
        JVM_OPTIONS.into_iter().chain(RUN_OPTIONS).map(OsString::from).collect();
    if context.is_confined {
        // Java ignores HOME and TMPDIR, so it must be told of the one folder that it may write to.
        for property in ["user.home", "java.io.tmpdir"] {
            arguments.push(format!("-D{property}={}", context.workspace.path().display()).into());
        }
    }
    // The last two let the program load its data files as resources. They may lie beside it, or in
    // Maven's `resources`.
    let class_path = join_paths([context.workspace.build_folder(), ".".into(), "resources".into()]);
    arguments.extend(["-cp".into(), class_path.map_err(io::Error::other)?]);
    arguments.extend(last_arguments.iter().map(OsString::from));
    Ok(context.interpreter_with(arguments))
}

#[test]
fn a_feature_of_a_later_release_is_not_the_programs_fault() {
    let summary = |message: &str| {
        compile_error("JDK 17".into(), format!("Nim.java:3: error: {message}\n  code\n")).summary()
    };
    for message in [
        "patterns in switch statements are a preview feature and are disabled by default.",
        "records are not supported in -source 11\n  (use -source 16 or higher to enable records)",
    ] {
        assert_eq!(summary(message), "needs a newer JDK");
    }
    assert_eq!(summary("';' expected"), "does not compile");
}
