//! Joins a file of the page with all that it imports.
//!
//! A browser would fetch them by itself, but over HTTP/1.1 each six files cost a round trip, and
//! there are about fifty. This is no parser. It relies on the page's formatter, which starts each
//! `import` and `export` on a line of its own, and on there being no string of several lines.

/// A function that returns the text of the file with a given path.
type Read = fn(&str) -> &'static str;

/// Returns a style sheet in which each `@import` is replaced by the sheet that it names.
pub fn style(path: &str, read: Read) -> String {
    let mut bundle = String::new();
    for line in read(path).split_inclusive('\n') {
        match line.strip_prefix("@import ") {
            Some(import) => bundle += &style(&imported_path(path, import), read),
            None => bundle += line,
        }
    }
    bundle
}

/// Removes indentation, blank lines and the comments that start a line, which together are a third
/// of the bytes.
pub fn compact(source: &str) -> String {
    let mut kept = String::new();
    let mut rest = source.trim_start();
    while let Some(line) = rest.split_inclusive('\n').next() {
        let after = if line.starts_with("/*") {
            rest.split_once("*/").map_or("", |(_, after_comment)| after_comment)
        } else {
            if !line.starts_with("//") {
                kept += line;
            }
            &rest[line.len()..]
        };
        rest = after.trim_start();
    }
    kept
}

/// Returns one script that holds the module at `path` and all that it imports.
///
/// Each module becomes a function that runs once, so its names stay its own. `added` lists the
/// modules that an earlier script of the page holds. They are shared with that script, and this
/// script's modules join the list.
pub fn script(path: &str, read: Read, added: &mut Vec<String>) -> String {
    let mut bundle = "globalThis.$modules ??= {};\n".to_owned();
    add_module(path, read, added, &mut bundle);
    bundle
}

/// Adds a module to the bundle, after the modules that it imports.
fn add_module(path: &str, read: Read, added: &mut Vec<String>, bundle: &mut String) {
    if added.iter().any(|other| other == path) {
        return;
    }
    added.push(path.into());

    let mut body = String::new();
    let mut exports = Vec::new();
    let mut rest = read(path);
    while let Some(line) = rest.split_inclusive('\n').next() {
        // An import may fill several lines, so it is read up to its semicolon.
        if let Some(statement) = rest.strip_prefix("import ")
            && let Some((import, after)) = statement.split_once(';')
        {
            let imported = imported_path(path, import);
            add_module(&imported, read, added, bundle);
            if let Some((names, _)) = import.rsplit_once(" from ") {
                // `* as a` becomes `a`, and `{ a as b }` becomes `{ a: b }`.
                let names = names.trim_start_matches("* as ").replace(" as ", ": ");
                body += &format!("const {names} = $modules[{imported:?}];");
            }
            rest = after;
            continue;
        }
        if let Some(declaration) = line.strip_prefix("export ") {
            exports.push(declared_name(declaration));
            body += declaration;
        } else {
            body += line;
        }
        rest = &rest[line.len()..];
    }

    let exports = exports.join(", ");
    *bundle += &format!("$modules[{path:?}] = (() => {{\n{body}return {{ {exports} }};\n}})();\n");
}

/// Returns the name of an exported constant, function or class. Any other export, such as a `let`,
/// causes a panic, since it would not behave as it does in a module.
///
/// For `function draw(board) {`, the name is `draw`.
fn declared_name(declaration: &str) -> &str {
    let kinds = ["const ", "function ", "async function ", "class "];
    let rest = kinds.iter().find_map(|kind| declaration.strip_prefix(kind));
    let name = rest.and_then(|rest| rest.split([' ', '(']).next());
    name.unwrap_or_else(|| panic!("only one of {kinds:?} can be exported, not: {declaration}"))
}

/// Returns the path of the file that an import names, from the top of the page's folder.
///
/// For the importer `staff/live.js` and the import `{ a } from "../steady.js"`, that is
/// `steady.js`.
fn imported_path(importer: &str, import: &str) -> String {
    let quoted_path = import.split('"').nth(1).unwrap_or_default();
    // The path starts in the importer's folder.
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in quoted_path.split('/') {
        match part {
            "." => {}
            ".." => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_comments_and_indentation_are_dropped() {
        let source = "// a\n/**\n * b\n */\n* {\n\n  /** c */ (d).e(\"//\"); // f\n}";
        assert_eq!(compact(source), "* {\n(d).e(\"//\"); // f\n}");
    }

    #[test]
    fn each_module_comes_once_after_its_imports_and_has_its_own_scope() {
        let read = |path: &str| match path {
            "main.js" => {
                "import {\n  b as c,\n} from \"./in/b.js\";\nimport \"./a.js\";\nconst a = c;\n"
            }
            "in/b.js" => "import * as all from \"../a.js\";\nexport async function b() {}\n",
            _ => "export const a = 1;\n",
        };
        let expected = "globalThis.$modules ??= {}; \
            $modules[\"a.js\"] = (() => { const a = 1; return { a }; })(); \
            $modules[\"in/b.js\"] = (() => { \
              const all = $modules[\"a.js\"]; async function b() {} return { b }; })(); \
            $modules[\"main.js\"] = (() => { \
              const { b: c, } = $modules[\"in/b.js\"]; const a = c; return { }; })();";
        let bundle = script("main.js", read, &mut Vec::new());
        assert_eq!(bundle.split_whitespace().collect::<Vec<_>>().join(" "), expected);
    }
}
