//! Which parameters are searched, and how a point of the optimiser becomes their values.

use std::fmt;

use cardlab_core::catalog::{Domain, Numeric, Value};
use cardlab_core::text;

const MAX_AXES: usize = 500;
/// A real parameter is rounded to about a part in this many of its range, so that it reads well.
const RESOLUTION: f64 = 1e5;

/// One searched parameter. Its range is the optimiser's 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Axis {
    pub(super) path: String,
    pub(super) start: Value,
    low: f64,
    high: f64,
    /// The declared range of an integer, which `low` and `high` may only approximate.
    whole: Option<(i64, i64)>,
}

/// The parameters that match `only` (all, if it is empty) and not `except`.
///
/// A pattern is a path, which may end in `*`. In `only` it may go on with `=LOW..HIGH`. A parameter
/// that sets an effort is left out unless `only` has its whole path, since more is always better.
/// One without bounds is left out unless `only` gives it some.
pub(super) fn axes(
    parameters: &[Numeric],
    only: &[String],
    except: &[String],
) -> Result<Vec<Axis>, String> {
    let is_usual = |it: &Numeric| only.is_empty() && !it.is_effort && !it.domain.is_unbounded();
    let mut chosen: Vec<Option<Axis>> = (parameters.iter())
        .map(|parameter| is_usual(parameter).then(|| Axis::of(parameter)))
        .collect();
    for item in only {
        let (pattern, range) = item.split_once('=').unzip();
        let pattern = pattern.unwrap_or(item);
        for index in matches(parameters, pattern)? {
            if parameters[index].is_effort && parameters[index].path != pattern.trim() {
                continue;
            }
            let axis = Axis::of(&parameters[index]);
            chosen[index] = Some(match range {
                Some(range) => axis.narrowed(range, &parameters[index].domain)?,
                None => axis,
            });
        }
    }
    for pattern in except {
        for index in matches(parameters, pattern)? {
            chosen[index] = None;
        }
    }
    let axes: Vec<Axis> = (chosen.into_iter().flatten())
        .filter(|axis| axis.low < axis.high)
        .collect();
    let mut unbounded = parameters.iter().filter(|it| it.domain.is_unbounded());
    let too_wide = axes.iter().find(|axis| {
        !axis.width().is_finite() || unbounded.clone().any(|it| Axis::of(it) == **axis)
    });
    let left_out = unbounded.find(|_| axes.is_empty() && except.is_empty());
    if let Some(path) = (too_wide.map(|axis| &axis.path)).or(left_out.map(|it| &it.path)) {
        return Err(format!(
            "{path} has no bounds; give it some, as in [`only={path}=0..1`]"
        ));
    }
    let effort = parameters.iter().find(|parameter| parameter.is_effort);
    match axes.len() {
        0 if effort.is_some() => Err(format!(
            "no parameter is left to tune. One that sets an effort is tuned only by name, as in [`only={}=1..10`]",
            effort.map_or("", |effort| &effort.path)
        )),
        0 => Err("no parameter is left to tune; see [`only`] and [`except`]".to_owned()),
        1..=MAX_AXES => Ok(axes),
        count => Err(format!(
            "{count} parameters are over the limit of {MAX_AXES}; choose some with [`only`]"
        )),
    }
}

fn matches(parameters: &[Numeric], pattern: &str) -> Result<Vec<usize>, String> {
    let pattern = pattern.trim();
    let is_match = |path: &str| match pattern.strip_suffix('*') {
        Some(start) => path.starts_with(start),
        None => path == pattern,
    };
    let found: Vec<usize> = (0..parameters.len())
        .filter(|&index| is_match(&parameters[index].path))
        .collect();
    if found.is_empty() {
        let paths = parameters.iter().map(|parameter| parameter.path.as_str());
        return Err(text::unknown("numeric parameter", pattern, paths));
    }
    Ok(found)
}

impl Axis {
    fn of(parameter: &Numeric) -> Axis {
        let (low, high, whole) = match &parameter.domain {
            Domain::Integer(range) => {
                let (low, high) = (*range.start(), *range.end());
                (low as f64, high as f64, Some((low, high)))
            }
            Domain::Real(range) => (*range.start(), *range.end(), None),
            _ => (0.0, 0.0, None),
        };
        Axis {
            path: parameter.path.clone(),
            start: parameter.value.clone(),
            low,
            high,
            whole,
        }
    }

    fn narrowed(self, range: &str, domain: &Domain) -> Result<Axis, String> {
        let read = |typed: &str| match self.whole {
            Some(_) => (cardlab_core::numbers::parse_signed(typed.trim()).ok()).map(|n| n as f64),
            None => typed.trim().parse().ok(),
        };
        // In `0...5` the third dot could belong to either number.
        let ends = (range.split_once("..=").or_else(|| range.split_once("..")))
            .filter(|_| !range.contains("..."));
        match ends.map(|(low, high)| (read(low), read(high))) {
            Some((Some(low), Some(high))) if self.low <= low && low < high && high <= self.high => {
                Ok(Axis { low, high, ..self })
            }
            _ => Err(format!(
                "the range of {} must be LOW..HIGH, with LOW below HIGH and each {domain}, not {:?}",
                self.path,
                text::excerpt(range)
            )),
        }
    }

    /// An integer's range reaches half a unit further, so that its ends get a fair share.
    fn margin(&self) -> f64 {
        if self.whole.is_some() { 0.5 } else { 0.0 }
    }

    fn width(&self) -> f64 {
        self.high - self.low + 2.0 * self.margin()
    }

    pub(super) fn start_coordinate(&self) -> f64 {
        let start = match self.start {
            Value::Integer(number) => number as f64,
            Value::Real(number) => number,
            _ => self.low,
        };
        (start.clamp(self.low, self.high) - self.low + self.margin()) / self.width()
    }

    /// The value at `coordinate`, which is mirrored at the ends of the range.
    ///
    /// An integer is rounded down after adding `dither`, from 0 up to 1. With a random one, its
    /// neighbours are still tried when the step has shrunk below a unit.
    pub(super) fn value(&self, coordinate: f64, dither: f64) -> Value {
        let folded = (coordinate - 2.0 * (coordinate / 2.0).round()).abs();
        let exact = self.low - self.margin() + folded * self.width();
        let within = |number: f64| number.clamp(self.low, self.high);
        if let Some((low, high)) = self.whole {
            return Value::Integer((within((exact + dither).floor()) as i64).clamp(low, high));
        }
        let decimals = libm::log10(RESOLUTION / self.width())
            .ceil()
            .clamp(0.0, 320.0) as usize;
        let rounded = format!("{exact:.decimals$}").parse().unwrap_or(exact);
        // Adding zero drops the sign of a negative zero.
        Value::Real(within(rounded) + 0.0)
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}={}..{} from {}",
            self.path, self.low, self.high, self.start
        )
    }
}

#[cfg(test)]
mod tests {
    use cardlab_core::cards::Random;

    use super::*;

    fn parameters() -> Vec<Numeric> {
        let integer = |path: &str, range| Numeric {
            path: path.to_owned(),
            domain: Domain::Integer(range),
            value: Value::Integer(3),
            is_effort: false,
        };
        let share = Numeric {
            path: "share".to_owned(),
            domain: Domain::Real(-1.0..=1.0),
            value: Value::Real(0.25),
            is_effort: false,
        };
        let wide = integer("base.wide", i64::MIN..=i64::MAX - 1);
        vec![
            integer("depth", 0..=9),
            share,
            integer("base.a", 3..=4),
            wide,
        ]
    }

    fn chosen(only: &[&str], except: &[&str]) -> Result<Vec<Axis>, String> {
        let owned = |items: &[&str]| items.iter().map(|&i| i.to_owned()).collect::<Vec<_>>();
        axes(&parameters(), &owned(only), &owned(except))
    }

    #[test]
    fn patterns_choose_parameters_in_the_order_declared() {
        let paths = |only, except| -> Vec<String> {
            let axes = chosen(only, except).unwrap();
            axes.into_iter().map(|axis| axis.path).collect()
        };
        assert_eq!(paths(&[], &["base.*"]), ["depth", "share"]);
        assert_eq!(paths(&["b*", "depth"], &["base.wide"]), ["depth", "base.a"]);
        assert!(chosen(&["dept"], &[]).unwrap_err().contains("depth"));
        assert!(chosen(&[], &["*"]).unwrap_err().contains("no parameter"));
        for range in ["2..2", "5..1", "0..10", "0.5..3", "3", "", "0...5"] {
            assert!(
                chosen(&[&format!("depth={range}")], &[]).is_err(),
                "{range}"
            );
        }
        assert!(chosen(&["share=nan..1"], &[]).is_err());
    }

    #[test]
    fn the_start_maps_to_itself_and_the_ends_are_mirrors() {
        let axes = chosen(&["depth=2..5", "share"], &[]).unwrap();
        for axis in &axes {
            assert_eq!(axis.value(axis.start_coordinate(), 0.5), axis.start);
        }
        let depths = [-0.3, 0.0, 0.3, 1.0, 1.3].map(|at| axes[0].value(at, 0.5).to_string());
        assert_eq!(depths, ["3", "2", "3", "5", "4"]);
        assert_eq!(axes[1].value(1.0 / 3.0, 0.0), Value::Real(-0.33333));
    }

    #[test]
    fn whatever_is_accepted_gives_values_inside_the_domain() {
        let (mut random, mut accepted) = (Random::from_seed(3), 0);
        for _ in 0..20_000 {
            let valid = ["depth=1..8", "share=-0.5..1e-9", "base.*"];
            let mut item: Vec<char> = random.pick(&valid).unwrap().chars().collect();
            let at = random.below(item.len() as u32) as usize;
            item[at] = random
                .pick(&['=', '.', '*', '-', '9', 'e', 'é', ' ', '\0'])
                .unwrap();
            for axis in chosen(&[&String::from_iter(item)], &[]).unwrap_or_default() {
                let declared = parameters().into_iter().find(|p| p.path == axis.path);
                let value = axis.value(f64::from(random.below(41)) / 10.0 - 2.0, 0.99);
                accepted += 1;
                assert!(match (declared.unwrap().domain, value) {
                    (Domain::Integer(range), Value::Integer(n)) => range.contains(&n),
                    (Domain::Real(range), Value::Real(x)) => range.contains(&x),
                    _ => false,
                });
            }
        }
        assert!(accepted > 100);
    }
}
