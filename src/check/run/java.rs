//! Reads enough of a Java file to compile it under any name, and to know which class to run.

use std::path::PathBuf;

/// One file of source.
pub struct JavaFile {
    pub text: String,
    package: Option<String>,
    /// The types at the top level.
    types: Vec<String>,
    public_type: Option<String>,
    main_type: Option<String>,
    pub has_main: bool,
}

impl JavaFile {
    pub fn new(text: String) -> Self {
        let code = code_only(&text);
        let tokens = Vec::from_iter(code.split_whitespace());
        let (mut package, mut types, mut public_type, mut main_type) = (None, vec![], None, None);
        let (mut depth, mut is_public, mut has_main) = (0, false, false);
        for at in 0..tokens.len() {
            match (depth, &tokens[at..]) {
                (_, ["{", ..]) => (depth, is_public) = (depth + 1, false),
                (_, ["}", ..]) => depth -= 1,
                (0, ["package", name, ..]) => package = Some(name.to_string()),
                (0, ["public", ..]) => is_public = true,
                (0, ["class" | "interface" | "enum" | "record", name, ..]) => {
                    types.push(name.to_string());
                    public_type = public_type.or(is_public.then(|| name.to_string()));
                }
                (0 | 1, ["void", "main", "(", ..]) => {
                    has_main = true;
                    if depth == 1 && (main_type.is_none() || types.last() == public_type.as_ref()) {
                        main_type = types.last().cloned();
                    }
                }
                _ => {}
            }
        }
        Self { text, package, types, public_type, main_type, has_main }
    }

    /// What javac wants the file to be called. Since Java 25, a file need not declare a class.
    pub fn stem(&self) -> &str {
        let first = self.types.first().filter(|_| !self.has_main);
        self.public_type.as_ref().or(self.main_type.as_ref()).or(first).map_or("Nim", |name| name)
    }

    pub fn main_class(&self) -> Option<String> {
        let package = self.package.as_ref().map(|name| format!("{name}.")).unwrap_or_default();
        self.has_main.then(|| package + self.main_type.as_deref().unwrap_or(self.stem()))
    }

    /// Whether the file has a `package` line.
    pub fn has_package(&self) -> bool {
        self.package.is_some()
    }

    /// Returns the folders that its package stands for, such as `course/io`.
    pub fn package_path(&self) -> PathBuf {
        self.package.iter().flat_map(|name| name.split('.')).collect()
    }

    /// Whether its code calls `System.console()`.
    pub fn uses_console(&self) -> bool {
        code_only(&self.text).contains("System.console")
    }

    /// Returns this file, and those others that it needs. The rest may be other work, or broken.
    pub fn with_needed(self, mut others: Vec<Self>) -> Vec<Self> {
        let mut files = vec![self];
        let mut done = 0;
        while let Some(user) = files.get(done) {
            let code = code_only(&user.text);
            let package = user.package.clone();
            for name in code.split([' ', '.']) {
                if files.iter().any(|file| file.offers(name, &package, &code)) {
                    continue;
                }
                if let Some(at) = others.iter().position(|file| file.offers(name, &package, &code))
                {
                    files.push(others.remove(at));
                }
            }
            done += 1;
        }
        files
    }

    /// Whether this file declares a type that code in that package can mean by the name.
    fn offers(&self, name: &str, package: &Option<String>, code: &str) -> bool {
        self.types.iter().any(|declared| declared == name)
            && (self.package == *package
                || self.package.as_ref().is_some_and(|own| code.contains(&format!(" {own}."))))
    }
}

/// Names, braces and opening parentheses, with spaces between them. Comments and strings are gone.
fn code_only(mut rest: &str) -> String {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (mut code, mut awaited) = (String::new(), None::<&str>);
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        match awaited {
            Some(end) if rest.starts_with(end) => (awaited, length) = (None, end.len()),
            Some("\"" | "\"\"\"" | "'") if c == '\\' => length = rest.ceil_char_boundary(2),
            Some(_) => {}
            None if c.is_alphanumeric() || "_$.".contains(c) => code.push(c),
            None if "{}(".contains(c) => code.extend([' ', c, ' ']),
            None => {
                code.push(' ');
                if let Some((start, end)) =
                    SKIPPED.into_iter().find(|pair| rest.starts_with(pair.0))
                {
                    (awaited, length) = (Some(end), start.len());
                }
            }
        }
        rest = &rest[length..];
    }
    code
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
