//! Helpers for messages that quote what a user wrote.

const EXCERPT_CHARS: usize = 60;
/// What [`abridge`] keeps of each end of a line, and of the start of a message.
const ABRIDGED_END_CHARS: usize = 200;
const ABRIDGED_LINES: usize = 8;

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// A parser's `message`, without the middle of any line that quotes a huge value.
pub fn abridge(message: &str) -> String {
    let shorten = |line: &str| {
        let mut starts = line.char_indices().map(|(at, _)| at);
        match (
            starts.nth(ABRIDGED_END_CHARS),
            starts.nth_back(ABRIDGED_END_CHARS),
        ) {
            (Some(head), Some(tail)) => format!("{}...{}", &line[..head], &line[tail..]),
            _ => line.to_owned(),
        }
    };
    let mut lines = message.lines().map(shorten);
    let mut kept: Vec<String> = lines.by_ref().take(ABRIDGED_LINES).collect();
    kept.extend(lines.next_back().map(|last| format!("...\n{last}")));
    kept.join("\n")
}

/// The known word that `typed` most likely stands for, if any is close.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let allowed_edits = typed.chars().count().div_ceil(3);
    known
        .into_iter()
        .map(|word| (strsim::osa_distance(&typed, word), word))
        .filter(|&(edits, word)| {
            edits <= allowed_edits || (typed.len() >= 3 && word.starts_with(&typed))
        })
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, word)| word)
}

/// The message for a word that is not one of `known`: a suggestion, or else the whole list.
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let quoted = excerpt(typed);
    match closest(typed, known.iter().copied()) {
        Some(word) => format!("unknown {what} {quoted:?}; did you mean {word:?}?"),
        None => format!(
            "unknown {what} {quoted:?}; choose from {}",
            known.join(", ")
        ),
    }
}

/// What a message names in brackets and backticks, for each front end to spell in its own way.
#[derive(Clone, Copy)]
pub enum Mention<'a> {
    /// `name` or `name=value`.
    Setting(&'a str, Option<&'a str>),
    /// `name()`.
    Command(&'a str),
}

/// Mentions a setting whose value a user wrote. Its backticks are doubled, so that none ends it.
pub fn mention(name: &str, value: &str) -> String {
    format!("[`{name}={}`]", value.replace('`', "``"))
}

/// The first mention in `message`, with the text before and after it. What a user wrote is quoted,
/// joined to other letters or on a later line, so only whole words of the first line count.
pub(crate) fn first_mention(message: &str) -> Option<(&str, Mention<'_>, &str)> {
    let first_line = message.lines().next()?;
    first_line.match_indices("[`").find_map(|(start, _)| {
        let (before, rest) = (&message[..start], &message[start + 2..]);
        let end = rest.replace("``", "  ").find("`]")?;
        let (inside, after) = (&rest[..end], &rest[end + 2..]);
        let mention = match (inside.split_once('='), inside.strip_suffix("()")) {
            (Some((name, value)), _) => Mention::Setting(name, Some(value)),
            (None, Some(name)) => Mention::Command(name),
            (None, None) => Mention::Setting(inside, None),
        };
        let (Mention::Setting(name, _) | Mention::Command(name)) = mention;
        let is_name = name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let starts_word = before.is_empty() || before.ends_with([' ', '(']);
        let is_quoted = before.replace("\\\"", "").matches('"').count() % 2 == 1;
        (is_name && starts_word && !is_quoted).then_some((before, mention, after))
    })
}

/// `message` with each mention as `spell` gives it.
pub fn spell_mentions(mut message: &str, spell: &dyn Fn(Mention<'_>) -> String) -> String {
    let mut spelled = String::new();
    while let Some((before, mention, after)) = first_mention(message) {
        spelled.extend([before, &spell(mention).replace("``", "`")]);
        message = after;
    }
    spelled + message
}

pub fn yes_or_no(typed: &str) -> Result<bool, String> {
    match typed {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err(unknown("answer", typed, ["yes", "no"])),
    }
}

/// The line of a byte offset, from 1.
pub fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&b| b == b'\n').count()
}

/// Why `text` is not TOML. The parser does not name a no-break space, which looks like a space.
pub fn toml_cause<'a>(text: &str, error: &'a toml::de::Error) -> &'a str {
    let start = error.span().map_or(0, |span| span.start);
    let line = text.lines().nth(line_number(text, start) - 1);
    match line.is_some_and(|line| line.contains('\u{a0}')) {
        true => "it has a no-break space; type a plain one in its place",
        false => error.message(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_is_not_taken_for_a_mention() {
        let spelled = |message: &str| spell_mentions(message, &|_| "FLAG".to_owned());
        for name in [
            "x[`sample`]y",
            "a[`b/x",
            "\"[`out`]\"",
            "\"a \\\" [`out`]\"",
        ] {
            let message = format!("{name} is taken; give [`out`]");
            assert_eq!(spelled(&message), format!("{name} is taken; give FLAG"));
        }
    }

    #[test]
    fn no_value_ends_its_mention() {
        let bracket = |mention: Mention<'_>| match mention {
            Mention::Setting(_, Some(value)) => format!("<{value}>"),
            _ => "FLAG".to_owned(),
        };
        for value in ["a`]; b", "`", "``]", "a [`b`] c`"] {
            let message = format!("give {} and [`out`]", mention("strategy", value));
            let expected = format!("give <{value}> and FLAG");
            assert_eq!(spell_mentions(&message, &bracket), expected);
        }
    }

    #[test]
    fn a_near_miss_gets_a_suggestion_and_a_far_one_the_list() {
        let known = ["greedy", "random"];
        assert!(unknown("strategy", "Gredy", known).ends_with("did you mean \"greedy\"?"));
        assert!(unknown("strategy", "xyz", known).ends_with("choose from greedy, random"));
    }
}
