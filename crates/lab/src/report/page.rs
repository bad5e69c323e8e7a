//! The HTML page, built from the top down. All text passes through [`escaped`] here.

use std::collections::HashSet;

use cardlab_core::words::{grouped, printable, roughly};

use super::plot::Frame;
use crate::findings::{Block, Caption, Cell, Intervals, Plot, Scale, Table, Unit};
use crate::stats::PairRow;

const STYLE: &str = include_str!("style.css");
/// Tells a report, which a new one may replace, from any other page.
pub(crate) const SIGNATURE: &str = r#"<meta name="generator" content="cardlab report">"#;
/// Even if some text got through as markup, it could load nothing and run nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const MAX_TABLE_ROWS: usize = 2000;
/// All pairs of twelve entrants.
const MAX_PLOT_ROWS: usize = 66;
const MAX_PANELS: usize = 12;
/// As many as there are different markers.
const MAX_SERIES: usize = 28;
const MAX_NAME_CHARS: usize = 80;
/// The width of a plot in pixels, and that of the copy which the style sheet shows on a phone.
const WIDE: i32 = 760;
const NARROW: i32 = 356;

#[derive(Default)]
pub(crate) struct Page {
    body: String,
    sections: Vec<String>,
    /// Starts the file names of the plots that come next.
    prefix: String,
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

    pub(crate) fn add(&mut self, block: Block) {
        match block {
            Block::Heading(text) => self.body += &format!("<h3>{}</h3>\n", escaped(&text)),
            Block::Paragraph(text) => self.paragraph(&text),
            Block::Warning(text) => {
                self.body += &format!("<p class=\"warning\">{}</p>\n", escaped(&text));
                self.warnings.push(printable(&text));
            }
            Block::Sentences(sentences) => self.paragraph(&sentences.join(" ")),
            Block::Sequence(items) => self.paragraph(&items.join(", ")),
            Block::Command(command) => self.command(&command),
            Block::Table {
                title,
                table,
                is_folded,
            } => self.table(&title, &table, is_folded),
            Block::Figure(caption, plot) => self.figure(&caption, plot),
            Block::Differences(caption, scale, rows, labels) => {
                self.differences(caption, scale, rows, &labels);
            }
        }
    }

    fn paragraph(&mut self, text: &str) {
        self.body += &format!("<p>{}</p>\n", escaped(text));
    }

    fn command(&mut self, command: &str) {
        // A browser would otherwise end a line after any of a flag's hyphens.
        let word = |word: &str| match word.starts_with('-') {
            true => format!("<span>{word}</span>"),
            false => word.to_owned(),
        };
        let words = Vec::from_iter(escaped(command).split(' ').map(word));
        self.body += &format!("<pre><code>{}</code></pre>\n", words.join(" "));
    }

    /// Shows a plot, and keeps it for a file of its own.
    fn figure(&mut self, caption: &Caption, mut plot: Plot) {
        match &mut plot {
            Plot::Intervals(plot) => self.cut(&mut plot.rows, MAX_PLOT_ROWS, "entrants"),
            Plot::Curves(plot) => self.cut(&mut plot.curves, MAX_SERIES, "lines"),
            Plot::Scatter(plot) => self.cut(&mut plot.points, MAX_SERIES, "entrants"),
            Plot::Histograms(plot) => self.cut(&mut plot.panels, MAX_PANELS, "entrants"),
        }
        let [svg, narrow] = [WIDE, NARROW].map(|width| {
            let frame = Frame { caption, width };
            match &plot {
                Plot::Intervals(plot) => plot.to_svg(&frame),
                Plot::Curves(plot) => plot.to_svg(&frame),
                Plot::Scatter(plot) => plot.to_svg(&frame),
                Plot::Histograms(plot) => plot.to_svg(&frame),
            }
        });
        let stem = file_stem(&format!("{} {}", file_stem(&self.prefix), caption.file));
        let numbered = (2..).map(|copy| format!("{stem}-{copy}.svg"));
        let file = (std::iter::once(format!("{stem}.svg")).chain(numbered))
            .find(|file| self.file_names.insert(file.clone()))
            .expect("the numbers never run out");
        self.body += &format!(
            "<figure><div role=\"img\" aria-label=\"{}\">\n\
             <div class=\"wide\">{svg}</div>\n<div class=\"narrow\">{narrow}</div></div>\n\
             <figcaption>{file}</figcaption></figure>\n",
            escaped(&format!("{}: {}", caption.title, caption.subtitle))
        );
        self.plots.push((file, svg));
    }

    /// A plot and a table of one metric's pairs.
    fn differences(
        &mut self,
        mut caption: Caption,
        scale: Scale,
        mut rows: Vec<PairRow>,
        labels: &[String],
    ) {
        self.cut(&mut rows, MAX_PLOT_ROWS, "pairs");
        let a = |row: &PairRow| labels[row.pair.a].clone();
        let b = |row: &PairRow| labels[row.pair.b].clone();
        let difference = |row: &PairRow| row.pair.paired.into();
        let tests = Table::of(&rows)
            .text("A", a)
            .text("B", b)
            .end_names()
            .cells("A minus B", scale.unit, |row| {
                Cell::Difference(difference(row))
            })
            .number("p", Unit::PValue, |row| row.p_value)
            .number("p after Holm", Unit::PValue, |row| row.p_adjusted)
            .text("Told apart?", verdict);
        let shares_b = rows.len() > 1 && rows.iter().all(|row| b(row) == b(&rows[0]));
        if shares_b {
            caption.title += &format!(": each minus {}", b(&rows[0]));
        }
        let names = |row| match shares_b {
            true => vec![a(row)],
            false => vec![a(row), format!("minus {}", b(row))],
        };
        let plot = Intervals {
            scale,
            rows: Vec::from_iter(rows.iter().map(|row| (names(row), difference(row)))),
            doubtful: Vec::from_iter((0..rows.len()).filter(|&at| !rows[at].is_told_apart())),
            reference: Some(0.0),
        };
        self.figure(&caption, Plot::Intervals(plot));
        self.table("The tests", &tests.into(), true);
    }

    fn table(&mut self, title: &str, table: &Table, is_folded: bool) {
        let mut rows = table.to_grid(false);
        let headings = rows.remove(0);
        self.cut(&mut rows, MAX_TABLE_ROWS, "rows of the table");
        let row = |tag: &str, cells: &[String]| {
            let cell = |(column, text): (usize, &String)| match escaped(text) {
                text if column < table.name_columns() => {
                    format!("<{tag} class=\"name\">{text}</{tag}>")
                }
                // On a phone, an interval goes under its estimate.
                text => match text.split_once(" [") {
                    Some((value, ends)) => format!("<{tag}>{value}<span> [{ends}</span></{tag}>"),
                    None => format!("<{tag}>{text}</{tag}>"),
                },
            };
            let cells: String = cells.iter().enumerate().map(cell).collect();
            format!("<tr>{cells}</tr>\n")
        };
        let (open, title) = (if is_folded { "" } else { " open" }, escaped(title));
        self.body += &format!("<details{open}><summary>{title}</summary>\n<div><table>\n");
        self.body += &row("th", &headings);
        self.body.extend(rows.iter().map(|cells| row("td", cells)));
        self.body += "</table></div></details>\n";
    }

    /// Keeps the first `most` items, and says so if there were more.
    fn cut<T>(&mut self, items: &mut Vec<T>, most: usize, what: &str) {
        if items.len() > most {
            let [most, count] = [most, items.len()].map(|count| grouped(count as u64));
            self.paragraph(&format!(
                "Only the first {most} of {count} {what} are shown; the CSV files have all."
            ));
        }
        items.truncate(most);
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

fn verdict(row: &PairRow) -> String {
    match row.deals_needed {
        _ if row.is_told_apart() => "yes".to_owned(),
        Some(deals) => format!("no; needs about {} deals", roughly(deals)),
        None if row.pair.paired.is_identical() => "no; the same on every deal".to_owned(),
        None => "no; exactly level".to_owned(),
    }
}

/// The files that a page names under its plots. None of them is in another folder.
pub(crate) fn plot_files(html: &str) -> Vec<String> {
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
