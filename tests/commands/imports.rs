//! Imports in `src` point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each module imports only from those on the lines above it.
const LAYERS: [&str; 13] = [
    "text words",
    "numbers table",
    "cards stats",
    "catalog report",
    "arena external",
    "runner",
    "game",
    "experiment",
    "klondike ponte",
    "registry",
    "tui",
    "cli",
    "lib main tests",
];
/// Within each of these, no file imports another that imports it back, however indirectly.
const WITHOUT_CIRCLES: [&str; 6] = [
    "cards::file",
    "catalog",
    "cli",
    "experiment",
    "game",
    "runner",
];

/// The code of each module, by a path such as `cli::run`, without comments and unit tests.
fn read_modules(folder: &Path, prefix: &str, modules: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let name = match stem {
            "mod" => prefix.trim_end_matches(':').to_owned(),
            _ => format!("{prefix}{stem}"),
        };
        if path.is_dir() {
            read_modules(&path, &format!("{name}::"), modules);
        } else if path.extension() == Some("rs".as_ref())
            && !["tests", "simulations"].contains(&stem)
        {
            let text = fs::read_to_string(&path).unwrap().replace('\r', "");
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
            modules.insert(name, lines.collect::<Vec<_>>().join(" "));
        }
    }
}

/// The paths of the tree at the start of `code`, such as `a::b` and `a::c::d` of `a::{b, c::d};`.
fn flatten(code: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::new(), String::new());
    for letter in code.chars() {
        match letter {
            '{' if path.ends_with("::") => prefixes.push(path.clone()),
            _ if letter.is_alphanumeric() || "_:".contains(letter) => path.push(letter),
            _ => {
                paths.extend((!path.ends_with("::")).then(|| path.clone()));
                if letter == '}' {
                    prefixes.pop();
                }
                let Some(prefix) = prefixes.last() else { break };
                path.clone_from(prefix);
            }
        }
    }
    paths
}

/// What each module imports by a `use` that starts at a child or at the crate, under the path that
/// the item has there. Among these are its re-exports.
fn aliases(modules: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut aliases = BTreeMap::new();
    for (module, code) in modules {
        for used in code.split(" use ").skip(1).flat_map(flatten) {
            let Some((start, rest)) = used.split_once("::") else {
                continue;
            };
            let alias = format!("{module}::{}", used.rsplit(':').next().unwrap());
            if start == "crate" {
                aliases.insert(alias, rest.to_owned());
            } else if modules.contains_key(&format!("{module}::{start}")) {
                aliases.insert(alias, format!("{module}::{used}"));
            }
        }
    }
    aliases
}

fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut modules = BTreeMap::new();
    read_modules(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        "",
        &mut modules,
    );
    let aliases = aliases(&modules);
    let definition = |mut path: String| {
        while !modules.contains_key(&path) {
            let shorter = || Some(path.rsplit_once("::")?.0.to_owned());
            path = aliases.get(&path).cloned().or_else(shorter)?;
        }
        Some(path)
    };
    let imports_of = |(name, code): (&String, &String)| {
        let parent = name
            .rsplit_once("::")
            .map_or(String::new(), |(parent, _)| format!("{parent}::"));
        let paths = [("crate::", ""), ("super::", &parent)]
            .into_iter()
            .flat_map(|(start, base)| {
                let paths = code
                    .match_indices(start)
                    .flat_map(|(at, _)| flatten(&code[at..]));
                paths.map(move |path| path.replacen(start, base, 1))
            });
        let found = paths.filter_map(definition);
        (
            name.clone(),
            found.filter(|module| module != name).collect(),
        )
    };
    modules.iter().map(imports_of).collect()
}

#[test]
fn imports_point_down_and_make_no_circle() {
    let imports = imports();
    assert!(imports["cli::resume"].contains("runner::deals"));
    let top = |module: &str| module.split("::").next().unwrap().to_owned();
    let layer = |module: &str| {
        let found = LAYERS
            .iter()
            .position(|line| line.split(' ').any(|name| name == top(module)));
        found.unwrap_or_else(|| panic!("{module} has no layer"))
    };
    let mut faults = Vec::new();
    for (module, imported) in &imports {
        let upward = imported
            .iter()
            .filter(|other| top(other) != top(module) && layer(other) >= layer(module));
        faults.extend(upward.map(|other| format!("{module} imports {other}")));
    }

    // What is left after removing every file that imports nothing, or that nothing imports.
    let mut left = imports;
    left.retain(|module, _| {
        WITHOUT_CIRCLES
            .iter()
            .any(|folder| module.starts_with(folder))
    });
    loop {
        let before = left.clone();
        left.retain(|module, imported| {
            imported.retain(|other| before.contains_key(other));
            !imported.is_empty() && before.values().any(|others| others.contains(module))
        });
        if left == before {
            break;
        }
    }
    faults.extend(
        left.iter()
            .map(|(module, others)| format!("in a circle: {module} imports {others:?}")),
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
