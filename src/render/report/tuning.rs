//! The section of a tuning run.

use super::page::Page;
use super::parts;
use crate::render::plot::{Estimate, Scale, Unit};
use crate::runner::{Error, Folder};
use crate::stats::Rate;
use crate::studies::tuning::{Objective, Progress, files};

pub(super) fn add(page: &mut Page, folder: &Folder) -> Result<(), Error> {
    let progress = Progress::of(folder)?;
    let scale = match progress.objective {
        Objective::Win => Scale::new("Win rate", Unit::Percent),
        Objective::Foundation => Scale::new("Foundation cards", Unit::Plain),
    };
    if let Some(test) = progress.test {
        page.heading("Result");
        let scores = test.map(|results| match progress.objective {
            Objective::Win => Rate::new(results.wins, results.foundation.count()).into(),
            Objective::Foundation => Estimate::from(results.foundation),
        });
        let rows = files::LABELS.map(String::from).into_iter().zip(scores);
        let caption = ("result", "On fresh deals, with 95% interval");
        parts::intervals(page, caption, scale.clone(), None, rows);
    }
    if progress.curve.is_empty() {
        return Ok(());
    }
    page.heading("Learning curve");
    let points = (1..).zip(&progress.curve).flat_map(|(generation, scores)| {
        let named = ["start", "centre of the search"].into_iter().zip(*scores);
        named.filter_map(move |(name, value)| {
            let score = Estimate {
                value: value?,
                interval: None,
            };
            Some((name.to_owned(), f64::from(generation), score))
        })
    });
    let scales = (Scale::new("Generation", Unit::Count), scale);
    parts::curves(
        page,
        ("curve", "On each generation's training deals"),
        scales,
        points,
    );
    Ok(())
}
