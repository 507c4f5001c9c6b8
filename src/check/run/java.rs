//! Reads enough of a Java file to compile it under any name, and to know which class to run.

use std::path::PathBuf;

/// What opens and what closes each kind of comment and literal. A text block comes before a string,
/// since it begins like one.
const COMMENTS_AND_LITERALS: [(&str, &str); 5] =
    [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];

/// One file of Java source, with what it declares.
#[derive(Default)]
pub struct JavaFile {
    pub text: String,
    package: Option<String>,
    /// The types at the top level.
    types: Vec<String>,
    /// The first of the types that is public.
    public_type: Option<String>,
    /// The type that has `main`. If several have, this is the public one, or else the first.
    main_type: Option<String>,
    /// Whether the file has a `main` method, in one of the types or outside them all.
    pub has_main: bool,
}

impl JavaFile {
    /// Finds the declarations in a file's text. The text need not be valid Java.
    pub fn new(text: String) -> Self {
        let code = code_only(&text);
        let tokens: Vec<&str> = code.split_whitespace().collect();
        let mut file = Self { text, ..Self::default() };

        // How many braces are open.
        let mut depth = 0;
        let mut is_public = false;
        for at in 0..tokens.len() {
            match (depth, &tokens[at..]) {
                (_, ["{", ..]) => {
                    depth += 1;
                    is_public = false;
                }
                (_, ["}", ..]) => depth -= 1,
                (0, ["package", name, ..]) => file.package = Some(name.to_string()),
                (0, ["public", ..]) => is_public = true,
                (0, ["class" | "interface" | "enum" | "record", name, ..]) => {
                    file.add_type(name, is_public);
                }
                // Since Java 25, `main` may stand outside any class.
                (0, ["void", "main", "(", ..]) => file.has_main = true,
                (1, ["void", "main", "(", ..]) => file.add_main_to_last_type(),
                _ => {}
            }
        }
        file
    }

    /// Records a type at the top level.
    fn add_type(&mut self, name: &str, is_public: bool) {
        self.types.push(name.into());
        if is_public && self.public_type.is_none() {
            self.public_type = Some(name.into());
        }
    }

    /// Records that the type which is being read has a `main` method.
    fn add_main_to_last_type(&mut self) {
        self.has_main = true;
        let last_type = self.types.last();
        if self.main_type.is_none() || last_type == self.public_type.as_ref() {
            self.main_type = last_type.cloned();
        }
    }

    /// Returns the name that javac wants the file to have, without `.java`.
    pub fn stem(&self) -> &str {
        if let Some(name) = self.public_type.as_ref().or(self.main_type.as_ref()) {
            return name;
        }
        match self.types.first() {
            Some(name) if !self.has_main => name,
            // Since Java 25, `main` may stand outside any class, and the file may have any name.
            _ => "Nim",
        }
    }

    /// Returns the full name of the class to run, or `None` if the file has no `main`.
    pub fn main_class(&self) -> Option<String> {
        if !self.has_main {
            return None;
        }
        let class = self.main_type.as_deref().unwrap_or(self.stem());
        match &self.package {
            Some(package) => Some(format!("{package}.{class}")),
            None => Some(class.into()),
        }
    }

    /// Whether the file has a `package` line.
    pub fn has_package(&self) -> bool {
        self.package.is_some()
    }

    /// Returns the folders that the file's package stands for, such as `course/io`.
    pub fn package_path(&self) -> PathBuf {
        self.package.iter().flat_map(|name| name.split('.')).collect()
    }

    /// Whether the file's code calls `System.console()`.
    pub fn uses_console(&self) -> bool {
        code_only(&self.text).contains("System.console")
    }

    /// Returns this file, and those others that it needs. The rest may be other work, or broken.
    pub fn with_needed(self, mut others: Vec<Self>) -> Vec<Self> {
        let mut files = vec![self];
        // Each file that is added is searched in its turn for the names that it uses.
        let mut done = 0;
        while let Some(user) = files.get(done) {
            let code = code_only(&user.text);
            let package = user.package.clone();
            for name in code.split([' ', '.']) {
                if files.iter().any(|file| file.offers(name, &package, &code)) {
                    continue;
                }
                let found = others.iter().position(|file| file.offers(name, &package, &code));
                if let Some(at) = found {
                    files.push(others.remove(at));
                }
            }
            done += 1;
        }
        files
    }

    /// Whether this file declares the type that another file means by `name`. `package` and `code`
    /// belong to that other file.
    fn offers(&self, name: &str, package: &Option<String>, code: &str) -> bool {
        if !self.types.iter().any(|declared| declared == name) {
            return false;
        }
        if self.package == *package {
            return true;
        }
        // Code in another package must name this one, in an import or before the type.
        self.package.as_ref().is_some_and(|own_package| code.contains(&format!(" {own_package}.")))
    }
}

/// Returns only the names, braces and opening parentheses of a text, with spaces between them.
/// Comments and literals are left out.
///
/// `void main() { io.ask("Go?"); }` gives `void main ( { io.ask ( }`, with some more spaces.
fn code_only(text: &str) -> String {
    let mut code = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        if c.is_alphanumeric() || "_$.".contains(c) {
            code.push(c);
        } else if "{}(".contains(c) {
            code.extend([' ', c, ' ']);
        } else {
            code.push(' ');
            if let Some(after) = skip_comment_or_literal(rest) {
                rest = after;
                continue;
            }
        }
        rest = &rest[c.len_utf8()..];
    }
    code
}

/// Returns what follows the comment or literal that the text begins with, or `None` if it begins
/// with neither. One that is never closed takes up the whole text.
fn skip_comment_or_literal(text: &str) -> Option<&str> {
    let (opening, closing) =
        COMMENTS_AND_LITERALS.into_iter().find(|(opening, _)| text.starts_with(opening))?;
    let is_literal = opening.starts_with(['"', '\'']);

    let mut rest = text[opening.len()..].chars();
    loop {
        if let Some(after) = rest.as_str().strip_prefix(closing) {
            return Some(after);
        }
        match rest.next() {
            // The character after a backslash cannot close a literal.
            Some('\\') if is_literal => {
                rest.next();
            }
            Some(_) => {}
            None => return Some(""),
        }
    }
}

#[test]
fn the_class_to_run_is_found_past_comments_strings_and_other_classes() {
    let found = |text: &str| {
        let file = JavaFile::new(text.into());
        format!("{}.java {}", file.stem(), file.main_class().unwrap_or_default())
    };
    let text = r#"/* package old; */ package a.b; // public class Old {
        class Pile { char c = '{'; String s = "\" } public class Text {"; class In {} }
        public final class Game { static Class<?> c = Pile.class; }
        class Start { public static void main(String[] args) {} }"#;
    assert_eq!(found(text), "Game.java a.b.Start");
    assert_eq!(found("record Move(int sticks) {} void main() {}"), "Nim.java Nim");
    assert_eq!(found("class Pile { /* void main() */ }"), "Pile.java ");
}
