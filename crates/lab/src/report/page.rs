//! The HTML page, built from the top down. All text passes through [`escaped`] here.

use std::collections::HashSet;

use cardlab_core::words::{counted, grouped, printable};

use super::plot::Frame;

const STYLE: &str = include_str!("style.css");
/// Tells a report, which a new one may replace, from any other page.
pub const SIGNATURE: &str = r#"<meta name="generator" content="cardlab report">"#;
/// Even if some text got through as markup, it could load nothing and run nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const MAX_TABLE_ROWS: usize = 2000;
const MAX_NAME_CHARS: usize = 80;
/// The width of a plot in pixels, and that of the copy which the style sheet shows on a phone.
const WIDE: i32 = 760;
const NARROW: i32 = 356;

#[derive(Default)]
pub struct Page {
    body: String,
    sections: Vec<String>,
    /// Starts the file names of the plots that come next.
    prefix: String,
    /// What the plots that come next say under their titles.
    deals: String,
    conditions: Vec<String>,
    file_names: HashSet<String>,
    pub(crate) plots: Vec<(String, String)>,
    pub(crate) warnings: Vec<String>,
}

impl Page {
    pub(crate) fn section(&mut self, heading: &str, file_prefix: &str) {
        let heading = escaped(heading);
        self.body += &format!("<h2 id=\"s{}\">{heading}</h2>\n", self.sections.len());
        self.sections.push(heading);
        self.prefix = file_prefix.to_owned();
    }

    /// Makes each plot from here on name its number of deals, and conditions such as `rules draw3`.
    pub fn set_conditions(&mut self, deals: u64, conditions: &[String]) {
        (self.deals, self.conditions) = (counted(deals, "deal"), conditions.to_vec());
    }

    /// Adds plots that rest on other deals, such as `200 deals per generation`.
    pub fn with_deals(&mut self, deals: &str, add: impl FnOnce(&mut Page)) {
        let before = std::mem::replace(&mut self.deals, deals.to_owned());
        add(self);
        self.deals = before;
    }

    /// The deals and the conditions, as a plot would name them now.
    pub fn subtitle(&self) -> String {
        [std::slice::from_ref(&self.deals), &self.conditions[..]]
            .concat()
            .join(", ")
    }

    pub fn heading(&mut self, text: &str) {
        self.body += &format!("<h3>{}</h3>\n", escaped(text));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.body += &format!("<p>{}</p>\n", escaped(text));
    }

    pub fn warning(&mut self, text: &str) {
        self.body += &format!("<p class=\"warning\">{}</p>\n", escaped(text));
        self.warnings.push(printable(text));
    }

    pub fn command(&mut self, command: &str) {
        // A browser would otherwise end a line after any of a flag's hyphens.
        let word = |word: &str| match word.starts_with('-') {
            true => format!("<span>{word}</span>"),
            false => word.to_owned(),
        };
        let words = Vec::from_iter(escaped(command).split(' ').map(word));
        self.body += &format!("<pre><code>{}</code></pre>\n", words.join(" "));
    }

    /// Shows a plot, and keeps it for a file of its own. `draw` is called for each width.
    pub fn plot(&mut self, name: &str, title: &str, draw: impl Fn(&Frame) -> String) {
        let stem = file_stem(&format!("{} {name}", file_stem(&self.prefix)));
        let numbered = (2..).map(|copy| format!("{stem}-{copy}.svg"));
        let file = (std::iter::once(format!("{stem}.svg")).chain(numbered))
            .find(|file| self.file_names.insert(file.clone()))
            .expect("the numbers never run out");
        let subtitle = &self.subtitle();
        let [svg, narrow] = [WIDE, NARROW].map(|width| {
            draw(&Frame {
                title,
                subtitle,
                width,
            })
        });
        self.body += &format!(
            "<figure><div role=\"img\" aria-label=\"{}\">\n\
             <div class=\"wide\">{svg}</div>\n<div class=\"narrow\">{narrow}</div></div>\n\
             <figcaption>{file}</figcaption></figure>\n",
            escaped(&format!("{title}: {subtitle}"))
        );
        self.plots.push((file, svg));
    }

    /// A table behind a line that unfolds it. The first `name_columns` are names, the rest figures.
    pub fn table(
        &mut self,
        summary: &str,
        headings: &[&str],
        name_columns: usize,
        rows: &[Vec<String>],
    ) {
        self.add_table("", summary, headings, name_columns, rows);
    }

    /// As [`Page::table`], unfolded from the start.
    pub fn open_table(
        &mut self,
        summary: &str,
        headings: &[&str],
        name_columns: usize,
        rows: &[Vec<String>],
    ) {
        self.add_table(" open", summary, headings, name_columns, rows);
    }

    fn add_table(
        &mut self,
        attribute: &str,
        summary: &str,
        headings: &[&str],
        name_columns: usize,
        rows: &[Vec<String>],
    ) {
        let row = |tag: &str, cells: &mut dyn Iterator<Item = &str>| {
            let cell = |(column, text)| match escaped(text) {
                text if column < name_columns => format!("<{tag} class=\"name\">{text}</{tag}>"),
                // On a phone, an interval goes under its estimate.
                text => match text.find(" [").or_else(|| text.find(" +/- ")) {
                    Some(at) => {
                        format!("<{tag}>{}<span>{}</span></{tag}>", &text[..at], &text[at..])
                    }
                    None => format!("<{tag}>{text}</{tag}>"),
                },
            };
            format!(
                "<tr>{}</tr>\n",
                cells.enumerate().map(cell).collect::<String>()
            )
        };
        self.body += &format!(
            "<details{attribute}><summary>{}</summary>\n<div><table>\n",
            escaped(summary)
        );
        self.body += &row("th", &mut headings.iter().copied());
        for cells in rows.iter().take(MAX_TABLE_ROWS) {
            self.body += &row("td", &mut cells.iter().map(String::as_str));
        }
        self.body += "</table></div></details>\n";
        self.note_cut(rows.len(), MAX_TABLE_ROWS, "rows of the table");
    }

    /// Keeps the first `most` items, and says so if there were more.
    pub fn at_most<T>(&mut self, most: usize, what: &str, mut items: Vec<T>) -> Vec<T> {
        self.note_cut(items.len(), most, what);
        items.truncate(most);
        items
    }

    fn note_cut(&mut self, count: usize, most: usize, what: &str) {
        if count > most {
            let (most, count) = (grouped(most as u64), grouped(count as u64));
            self.paragraph(&format!(
                "Only the first {most} of {count} {what} are shown; the CSV files have all."
            ));
        }
    }

    pub(crate) fn to_html(&self, title: &str) -> String {
        let link = |(index, heading)| format!("<li><a href=\"#s{index}\">{heading}</a></li>\n");
        let contents = match self.sections.len() {
            0 | 1 => String::new(),
            _ => {
                let links: String = self.sections.iter().enumerate().map(link).collect();
                format!("<nav><ul>\n{links}</ul></nav>\n")
            }
        };
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n{SIGNATURE}\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
             <h1>{title}</h1>\n{contents}{body}</body>\n</html>\n",
            title = escaped(title),
            body = self.body,
        )
    }
}

/// The files that a page names under its plots. None of them is in another folder.
pub fn plot_files(html: &str) -> Vec<String> {
    let captions = html.split("<figcaption>").skip(1);
    let stems = captions.filter_map(|rest| Some(rest.split_once(".svg</figcaption>")?.0));
    let is_ours = |stem: &&str| {
        stem.chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
    };
    stems
        .filter(is_ours)
        .map(|stem| format!("{stem}.svg"))
        .collect()
}

fn escaped(text: &str) -> String {
    (printable(text).replace('&', "&amp;"))
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Lower-case ASCII words joined by hyphens, which every file system takes.
fn file_stem(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("-").to_ascii_lowercase();
    stem.truncate(MAX_NAME_CHARS);
    stem
}
