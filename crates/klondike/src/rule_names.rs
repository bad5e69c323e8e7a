//! Rule sets as text: `draw3`, or `draw3-passes3-whole-noworry-auto`.

use std::fmt;
use std::str::FromStr;

use cardlab_core::text;

use super::{Passes, Rules, Runs, SettingError};

/// In the order of [`Rules::PRESETS`].
const PRESET_NAMES: [&str; 5] = ["paciencia", "draw1", "draw3", "vegas1", "vegas3"];

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(preset) = Rules::PRESETS.iter().position(|preset| preset == self) {
            return f.pad(PRESET_NAMES[preset]);
        }
        let passes = match self.passes() {
            Passes::Limited(count) => format!("passes{count}"),
            Passes::Unlimited => "unlimited".to_owned(),
        };
        let worry = if self.worry_back() {
            "worry"
        } else {
            "noworry"
        };
        let auto = if self.automatic() { "auto" } else { "noauto" };
        let (draw, runs) = (self.draw(), self.runs());
        f.pad(&format!("draw{draw}-{passes}-{runs}-{worry}-{auto}"))
    }
}

impl FromStr for Rules {
    type Err = SettingError;

    fn from_str(typed: &str) -> Result<Rules, SettingError> {
        if let Some(preset) = PRESET_NAMES.iter().position(|&name| name == typed) {
            return Ok(Rules::PRESETS[preset]);
        }
        if !typed.contains('-') {
            return Err(SettingError(text::unknown("rules", typed, PRESET_NAMES)));
        }
        five_fields(typed).map_err(|SettingError(cause)| {
            SettingError(format!(
                "cannot read the rules {:?}: {cause}. A full name looks like \
                 draw3-passes3-whole-noworry-auto or draw2-unlimited-partial-worry-noauto",
                text::excerpt(typed)
            ))
        })
    }
}

fn five_fields(typed: &str) -> Result<Rules, SettingError> {
    let fields: Vec<&str> = typed.splitn(6, '-').collect();
    let [draw, passes, runs, worry, auto] = fields[..] else {
        return Err(SettingError("it needs five fields".to_owned()));
    };
    let expected = |what: &str, field: &str| {
        SettingError(format!("expected {what}, found {:?}", text::excerpt(field)))
    };
    let switch = |field: &str, name: &str| match field.strip_suffix(name) {
        Some("") => Ok(true),
        Some("no") => Ok(false),
        _ => Err(expected(&format!("{name} or no{name}"), field)),
    };
    let count = draw.strip_prefix("draw").and_then(|n| n.parse().ok());
    let passes = match passes.strip_prefix("passes") {
        Some(count) => count.parse()?,
        None if passes == "unlimited" => Passes::Unlimited,
        None => return Err(expected("passesN or unlimited", passes)),
    };
    Ok(Rules::PACIENCIA
        .with_draw(count.ok_or_else(|| expected("draw1 to draw24", draw))?)?
        .with_passes(passes)
        .with_runs(runs.parse()?)
        .with_worry_back(switch(worry, "worry")?)
        .with_automatic(switch(auto, "auto")?))
}

impl fmt::Display for Passes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Passes::Limited(count) => count.fmt(f),
            Passes::Unlimited => f.pad("unlimited"),
        }
    }
}

impl FromStr for Passes {
    type Err = SettingError;

    fn from_str(typed: &str) -> Result<Passes, SettingError> {
        if typed == "unlimited" {
            return Ok(Passes::Unlimited);
        }
        typed.parse().map(Passes::Limited).map_err(|_| {
            SettingError(format!(
                "passes are a count from 1 to {}, the first pass included, or `unlimited`; not {:?}",
                u32::MAX,
                text::excerpt(typed)
            ))
        })
    }
}

impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Runs::Whole => "whole",
            Runs::Partial => "partial",
        })
    }
}

impl FromStr for Runs {
    type Err = SettingError;

    fn from_str(typed: &str) -> Result<Runs, SettingError> {
        match typed {
            "whole" => Ok(Runs::Whole),
            "partial" => Ok(Runs::Partial),
            _ => Err(SettingError(text::unknown(
                "runs",
                typed,
                ["whole", "partial"],
            ))),
        }
    }
}
