//! Joins a file of the page with all that it imports.
//!
//! A browser would fetch them by itself, but over HTTP/1.1 each six files cost a round trip, and
//! there are about fifty. This is no parser. It relies on the page's formatter, which starts each
//! `import` and `export` on a line of its own, and on there being no string of several lines.

/// Gives the text of the file with this path.
type Read = fn(&str) -> &'static str;

pub fn style(path: &str, read: Read) -> String {
    let inline = |line: &str| match line.strip_prefix("@import ") {
        Some(import) => style(&imported_path(path, import), read),
        None => line.into(),
    };
    read(path).split_inclusive('\n').map(inline).collect()
}

/// Without indentation, and the comments that start a line. They are a third of the bytes.
pub fn compact(mut rest: &str) -> String {
    let mut kept = String::new();
    while let Some(line) = rest.trim_start().split_inclusive('\n').next() {
        let end = if line.starts_with("/*") { "*/" } else { "\n" };
        rest = rest.trim_start().split_once(end).map_or("", |(_, after)| after);
        if !line.starts_with("/*") && !line.starts_with("//") {
            kept += line;
        }
    }
    kept
}

/// Each module becomes a function that runs once, so its names stay its own. Those that an earlier
/// script of the page has `added` are shared with it.
pub fn script(path: &str, read: Read, added: &mut Vec<String>) -> String {
    let mut bundle = "globalThis.$modules ??= {};\n".to_owned();
    add_module(path, read, added, &mut bundle);
    bundle
}

/// Adds the module after those that it imports.
fn add_module(path: &str, read: Read, added: &mut Vec<String>, bundle: &mut String) {
    if added.iter().any(|other| other == path) {
        return;
    }
    added.push(path.into());
    let (mut body, mut exports, mut rest) = (String::new(), Vec::new(), read(path));
    while let Some(line) = rest.split_inclusive('\n').next() {
        if let Some((import, after)) = rest.strip_prefix("import ").and_then(|i| i.split_once(';'))
        {
            let imported = imported_path(path, import);
            add_module(&imported, read, added, bundle);
            if let Some((names, _)) = import.rsplit_once(" from ") {
                let names = names.trim_start_matches("* as ").replace(" as ", ": ");
                body += &format!("const {names} = $modules[{imported:?}];");
            }
            rest = after;
        } else {
            let declaration = line.strip_prefix("export ");
            exports.extend(declaration.map(declared_name));
            body += declaration.unwrap_or(line);
            rest = &rest[line.len()..];
        }
    }
    let exports = exports.join(", ");
    *bundle += &format!("$modules[{path:?}] = (() => {{\n{body}return {{ {exports} }};\n}})();\n");
}

/// Other exports, such as `let`, would not behave as they do in a module.
fn declared_name(declaration: &str) -> &str {
    let kinds = ["const ", "function ", "async function ", "class "];
    let rest = kinds.iter().find_map(|kind| declaration.strip_prefix(kind));
    let name = rest.and_then(|rest| rest.split([' ', '(']).next());
    name.unwrap_or_else(|| panic!("only one of {kinds:?} can be exported, not: {declaration}"))
}

/// The path in an import's quotation marks, from the top of the page's folder.
fn imported_path(importer: &str, import: &str) -> String {
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in import.split('"').nth(1).unwrap_or_default().split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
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
        assert_eq!(
            Vec::from_iter(script("main.js", read, &mut Vec::new()).split_whitespace()).join(" "),
            expected
        );
    }
}
