//! From `name:key=1|2,base=(other:key=3)` to one checked [`Spec`] per entrant.

use super::StrategyError;
use super::any::{AnyCatalog, Listing};
use super::attachments::Attachments;
use super::collection::Catalog;
use super::parameter::{Domain, Parameter};
use super::parameter_file;
use super::player::Player;
use super::program::Programs;
use super::spec::{Assignments, Spec, Value};
use super::strategy_file::FileFormat;
use crate::{Named, Reason, text};

const MAX_TEXT_BYTES: usize = 64 << 10;
const MAX_ENTRANTS: usize = 10_000;
const MAX_NESTING: usize = 8;

impl<P: Player> Catalog<P> {
    /// Builds the one strategy that `text` names, such as `heuristic:depth=2`.
    ///
    /// # Errors
    /// If a name, key or value is wrong, a file cannot be read, or the strategy refuses `setup`.
    pub fn player(&self, text: &str, setup: P::Setup) -> Result<P, StrategyError> {
        let spec = self.parse(text, setup, &mut Attachments::from_disk())?;
        self.build(&spec, setup)
    }

    /// One spec for each combination of the values in `text`, the last key changing fastest.
    /// Text that ends in `.toml` names a parameter file.
    ///
    /// # Errors
    /// If a name, key or value is wrong, or a file cannot be read.
    #[doc(hidden)]
    pub fn expand(
        &self,
        text: &str,
        setup: P::Setup,
        attachments: &mut Attachments,
    ) -> Result<Vec<Spec>, StrategyError> {
        let mut parser = Parser {
            entries: &self.listings(),
            file_format: self.file_format.as_ref().map(|(format, _)| format),
            alias_target: &|name| self.entry(name).ok()?.alias_target(setup),
            attachments,
            is_in_file: false,
        };
        parser.expand(text, 0)
    }

    /// The one spec that `text` names.
    ///
    /// # Errors
    /// As [`Catalog::expand`], and if `text` sweeps a parameter.
    #[doc(hidden)]
    pub fn parse(
        &self,
        text: &str,
        setup: P::Setup,
        attachments: &mut Attachments,
    ) -> Result<Spec, StrategyError> {
        Spec::only(self.expand(text, setup, attachments)?, text)
    }
}

/// It has none of a game's types, so it is compiled once.
struct Parser<'a> {
    entries: &'a [Listing<'a>],
    file_format: Option<&'a FileFormat>,
    alias_target: &'a dyn Fn(&str) -> Option<String>,
    attachments: &'a mut Attachments,
    /// Whether the text comes from a parameter file.
    is_in_file: bool,
}

impl<'a> Parser<'a> {
    fn entry(&self, name: &str) -> Result<&'a Listing<'a>, StrategyError> {
        let names = self.entries.iter().map(|entry| entry.name);
        let found = self.entries.iter().find(|entry| entry.name == name);
        found.ok_or_else(|| Named::Strategy.unknown(name, names))
    }

    fn parameters_of<'b>(&self, spec: &'b Spec) -> &'b [Parameter]
    where
        'a: 'b,
    {
        let listed = || {
            self.entry(spec.name())
                .map_or(&[][..], |entry| entry.parameters)
        };
        spec.own_parameters().unwrap_or_else(listed)
    }

    fn expand(&mut self, text: &str, nesting: usize) -> Result<Vec<Spec>, StrategyError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(StrategyError::new(
                "a strategy's text is over the limit of 64 KiB; put long data in a file",
            ));
        }
        if nesting > MAX_NESTING {
            return Err(StrategyError::new(format!(
                "strategies are nested more than {MAX_NESTING} deep; does one name itself?"
            )));
        }
        let text = text.trim();
        let file = self.file_format.and_then(|format| format.split(text));
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let (name, rest) = match self.entry(name.trim()) {
            Ok(entry) if entry.programs.is_some() => return self.named(text, Vec::new(), nesting),
            Ok(_) => (name.trim(), rest),
            Err(_) if text.to_lowercase().ends_with(".toml") && self.attachments.reads_disk() => {
                return self.parameter_file(text, nesting);
            }
            Err(unknown) => file.ok_or_else(|| match self.file_format {
                Some(format) => format.with_hint(name.trim(), unknown),
                None => unknown,
            })?,
        };
        let assignments =
            split_assignments(rest).map_err(|error| StrategyError::new(error).within(name))?;
        self.named(name, assignments, nesting)
    }

    /// The file may come from anyone, so it starts no program, not even as a nested strategy.
    fn parameter_file(&mut self, path: &str, nesting: usize) -> Result<Vec<Spec>, StrategyError> {
        let file = parameter_file::read(path)?;
        let name = match &file.text {
            Some(content) => self.attachments.name_for(&file.strategy, content, path),
            None => file.strategy.clone(),
        };
        let was_in_file = std::mem::replace(&mut self.is_in_file, true);
        let specs = self.named(&name, file.assignments.clone(), nesting);
        self.is_in_file = was_in_file;
        specs.map_err(|error| match error.reason {
            Reason::NeedsExec => {
                let text = file.as_strategy();
                // A terminal would obey such characters, and not show them.
                let cure = match text.contains(char::is_control) {
                    true => String::new(),
                    false => format!(
                        "; if you trust it, give {}",
                        text::mention("strategy", &text)
                    ),
                };
                Reason::NeedsExec.refuse(format!(
                    "{path} names a program, and a file starts none{cure}"
                ))
            }
            _ => error.within(path),
        })
    }

    /// `name` is that of an entry, with its command if it takes one, or the path of a file.
    fn named(
        &mut self,
        name: &str,
        mut assignments: Assignments,
        nesting: usize,
    ) -> Result<Vec<Spec>, StrategyError> {
        let (prefix, rest) = name.split_once(':').unwrap_or((name, ""));
        if let Ok(entry) = self.entry(prefix.trim())
            && let Some(programs) = entry.programs
        {
            let (typed, command) = programs.split(rest.trim());
            let within = |error| StrategyError::new(error).within(entry.name);
            assignments.extend(split_assignments(&typed).map_err(within)?);
            let bare = self.program(entry.name, programs, command, !assignments.is_empty())?;
            return self.combine(&bare, assignments, nesting);
        }
        let mut bare = Spec::bare(name);
        if let Some(format) = self.file_format
            && format.split(name) == Some((name, ""))
        {
            bare.file = Some(format.read(name, self.attachments)?.into());
            let in_lower_case = |(key, values): (String, _)| (key.to_lowercase(), values);
            return self.combine(
                &bare,
                assignments.into_iter().map(in_lower_case).collect(),
                nesting,
            );
        }
        let entry = self.entry(name)?;
        if let Some(target) = (self.alias_target)(name) {
            if !assignments.is_empty() {
                return Err(StrategyError::new(format!(
                    "{name} is an alias and takes no parameters; here it stands for {target}"
                )));
            }
            return self.expand(&target, nesting + 1);
        }
        let mut specs = self.combine(&bare, assignments, nesting)?;
        // A run folder keeps the text that it recorded.
        if entry.records_all_values && self.attachments.reads_disk() {
            (specs.iter_mut()).for_each(|spec| spec.write_out_defaults(entry.parameters));
        }
        Ok(specs)
    }

    /// A program is asked for its parameters only when they are needed, and its answer is kept as
    /// an attachment. So reading a run folder starts no program.
    fn program(
        &mut self,
        name: &str,
        programs: &dyn Programs,
        command: String,
        has_values: bool,
    ) -> Result<Spec, StrategyError> {
        if command.is_empty() {
            return Err(StrategyError::new(format!(
                "{name} needs a command, as in '{name}:python3 my_strategy.py'"
            )));
        }
        if self.is_in_file {
            return Err(Reason::NeedsExec.refuse("a file starts no program"));
        }
        let (path, files) = (format!("{name}:{command}"), &mut *self.attachments);
        let within = |error| StrategyError::new(error).within(name);
        if (has_values || files.asks_programs)
            && files.reads_disk()
            && files.get(&path).is_none()
            && let Some(declaration) = programs.ask(&command).map_err(within)?
        {
            files.offer(&path, &declaration.into());
        }
        let declared = files.get(&path).map(|text| programs.parameters(text));
        Ok(Spec {
            declared: (declared.transpose().map_err(within)?.unwrap_or_default()).into(),
            command: Some(command),
            ..Spec::bare(name)
        })
    }

    fn combine(
        &mut self,
        bare: &Spec,
        assignments: Assignments,
        nesting: usize,
    ) -> Result<Vec<Spec>, StrategyError> {
        let (name, parameters) = (bare.name(), self.parameters_of(bare));
        let mut specs = vec![bare.clone()];
        for (key, texts) in &assignments {
            let values = self
                .values(parameters, key, texts, nesting)
                .map_err(|error| error.within(name))?;
            if specs[0].value(key).is_some() {
                return Err(StrategyError::new(format!(
                    "{name}: {key} is given twice; for several values write {key}=1|2"
                )));
            }
            check_entrant_count(specs.len() * values.len())?;
            let is_swept = texts.len() > 1;
            specs = (specs.iter())
                .flat_map(|spec| values.iter().map(|value| spec.with(key, value, is_swept)))
                .collect();
        }
        let defaults = self.defaults(&specs[0], nesting)?;
        let place = |key: &str| parameters.iter().position(|p| p.name() == key);
        for spec in &mut specs {
            spec.given.sort_by_key(|(key, _)| place(key));
            spec.defaults.clone_from(&defaults);
        }
        Ok(specs)
    }

    fn values(
        &mut self,
        parameters: &[Parameter],
        key: &str,
        texts: &[String],
        nesting: usize,
    ) -> Result<Vec<Value>, StrategyError> {
        let Some(parameter) = parameters.iter().find(|p| p.name() == key) else {
            let unknown = Named::Parameter.unknown(key, parameters.iter().map(Parameter::name));
            return Err(match parameters {
                [] => unknown.reason.refuse("it takes no parameters"),
                _ => unknown,
            });
        };
        let mut values = Vec::new();
        for typed in texts {
            values.extend(self.read(parameter, typed, nesting)?);
            check_entrant_count(values.len())?;
        }
        Ok(values)
    }

    fn defaults(
        &mut self,
        spec: &Spec,
        nesting: usize,
    ) -> Result<Vec<(String, Value)>, StrategyError> {
        let mut defaults = Vec::new();
        for parameter in self.parameters_of(spec) {
            let key = parameter.name();
            if let (None, Some(typed)) = (spec.value(key), parameter.default_text()) {
                let values = self.read(parameter, typed, nesting).map_err(|error| {
                    error.within(format!("{}: the default of {key}", spec.name()))
                })?;
                defaults.extend(values.into_iter().map(|value| (key.to_owned(), value)));
            }
        }
        Ok(defaults)
    }

    /// Several values only for a strategy that sweeps parameters of its own.
    fn read(
        &mut self,
        parameter: &Parameter,
        typed: &str,
        nesting: usize,
    ) -> Result<Vec<Value>, StrategyError> {
        let wrong = |error| StrategyError::of_setting(parameter.name(), error);
        Ok(match parameter.domain() {
            Domain::Strategy => (self.expand(typed, nesting + 1)?.into_iter())
                .map(|spec| Value::Strategy(Box::new(spec)))
                .collect(),
            Domain::File => {
                // The path goes into the entrant's name, which must read back.
                split_outside_brackets(typed, ',').map_err(wrong)?;
                vec![Value::File {
                    path: typed.to_owned(),
                    bytes: self.attachments.load(typed)?,
                    is_stored: !self.attachments.reads_disk(),
                }]
            }
            _ => vec![parameter.read_plain(typed).map_err(wrong)?],
        })
    }
}

impl Spec {
    /// The one spec among those that `text` names.
    pub fn only(specs: Vec<Spec>, text: &str) -> Result<Spec, StrategyError> {
        match <[Spec; 1]>::try_from(specs) {
            Ok([spec]) => Ok(spec),
            Err(specs) => Err(StrategyError::new(format!(
                "{:?} names {} strategies, but one is needed here; give each key one value",
                text::excerpt(text),
                specs.len()
            ))),
        }
    }

    fn bare(name: &str) -> Spec {
        Spec {
            name: name.to_owned(),
            given: Vec::new(),
            defaults: Vec::new(),
            swept: Vec::new(),
            written: None,
            command: None,
            declared: Default::default(),
            file: None,
        }
    }

    fn write_out_defaults(&mut self, parameters: &[Parameter]) {
        self.written = Some(self.to_string());
        let value = |key: &str| Some((key.to_owned(), self.value(key)?.clone()));
        self.given = (parameters.iter().map(Parameter::name).filter_map(value)).collect();
        self.defaults.clear();
    }

    fn with(&self, key: &str, value: &Value, is_swept: bool) -> Spec {
        let mut spec = self.clone();
        spec.given.push((key.to_owned(), value.clone()));
        if is_swept {
            spec.swept.push(key.to_owned());
        }
        spec
    }
}

fn check_entrant_count(count: usize) -> Result<(), StrategyError> {
    if count > MAX_ENTRANTS {
        return Err(StrategyError::new(format!(
            "the sweep makes more than {MAX_ENTRANTS} entrants; try fewer values, or [`tune()`]"
        )));
    }
    Ok(())
}

fn split_assignments(text: &str) -> Result<Assignments, String> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let assignment = |part: &str| {
        let (key, values) = part.split_once('=').ok_or_else(|| {
            let part = text::excerpt(part);
            format!("expected key=value, found {part:?}; several values are written key=1|2")
        })?;
        let values = split_outside_brackets(values, '|')?;
        Ok((
            key.trim().to_owned(),
            values.into_iter().map(unbracket).collect(),
        ))
    };
    let parts = split_outside_brackets(text, ',')?;
    parts.into_iter().map(assignment).collect()
}

fn split_outside_brackets(text: &str, separator: char) -> Result<Vec<&str>, String> {
    let unmatched = || format!("the brackets in {:?} do not match", text::excerpt(text));
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in text.char_indices() {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1).ok_or_else(unmatched)?,
            _ if c == separator && depth == 0 => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    if depth > 0 {
        return Err(unmatched());
    }
    parts.push(&text[start..]);
    Ok(parts)
}

fn unbracket(value: &str) -> String {
    let value = value.trim();
    let inner = value.strip_prefix('(').and_then(|v| v.strip_suffix(')'));
    // In `(a)b(c)` the outer brackets are not a pair.
    let inner = inner.filter(|inner| split_outside_brackets(inner, ',').is_ok());
    inner.unwrap_or(value).to_owned()
}
