//! Commands that a user can paste into a shell.

use cardlab_core::text::{Mention, spell_mentions};

/// The program and these words, each quoted if it must be. No words make no command.
pub fn shell_command(words: &[impl AsRef<str>]) -> String {
    if words.is_empty() {
        return String::new();
    }
    let words = words.iter().map(|word| shell_word(word.as_ref()));
    words.fold(
        shell_word(super::provenance::command_name()),
        |command, word| command + " " + &word,
    )
}

/// A path that a command cannot take for a flag. `-` stays standard input.
pub fn path_argument(path: &str) -> String {
    match path.starts_with('-') && path != "-" {
        true => format!("./{path}"),
        false => path.to_owned(),
    }
}

/// Unlike a general quoter, this leaves `name:a=1,b=2` bare: no shell minds it in an argument.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+,-./:=@_".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// A message of the library, with the flags and commands that it mentions.
pub fn with_flags(message: &str) -> String {
    let flag = |name: &str| match name {
        "strategy" => "-s".to_owned(),
        _ => format!("--{}", name.replace('_', "-")),
    };
    spell_mentions(message, &|mention| match mention {
        Mention::Setting(name, None | Some("true")) => flag(name),
        Mention::Setting(name, Some(value)) => format!("{} {}", flag(name), shell_word(value)),
        Mention::Command(name) => format!("`cardlab {name}`"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_the_words_back() {
        let words = ["-s", "a:b=1,c=2", "a:b=1|2", "it's $(here)", "", "*"];
        let command = shell_command(&words);
        assert!(command.starts_with("cardlab -s a:b=1,c=2 'a:b=1|2' "));
        assert_eq!(shlex::split(&command).unwrap()[1..], words);
    }
}
