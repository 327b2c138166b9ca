//! The measures that bind a project: its own, and those that it inherits.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::settings::{Settings, Shadow};
use super::snapshot::File;
use super::{Part, Snapshot};
use crate::language::{MacroError, Macros, Measure, Notation, place_of_call};
use crate::{Code, Error};

pub(crate) struct Entry<'a> {
    pub(crate) measure: Measure,
    pub(crate) file: &'a File,
    pub(crate) is_inherited: bool,
}

impl Entry<'_> {
    fn is_effective(&self) -> bool {
        !self.is_inherited || self.measure.scope != "del_origen"
    }
}

pub(crate) struct Catalog<'a> {
    snapshot: &'a Snapshot,
    settings: Settings,
    macros: Macros,
    entries: BTreeMap<String, Entry<'a>>,
    /// The misnamed files that would have added a rule, and the rest of them.
    pub(crate) lost: Vec<&'a File>,
    stray: Vec<&'a File>,
}

impl<'a> Catalog<'a> {
    /// All of it or nothing: one faulty file fails the call.
    pub(crate) fn load(snapshot: &'a Snapshot) -> Result<Self, Error> {
        let invalid = Code::InvalidCatalog;
        let mut catalog = Self {
            snapshot,
            settings: Settings::of(snapshot)?,
            macros: Macros::standard().map_err(|cause| invalid.because(cause))?,
            entries: BTreeMap::new(),
            lost: Vec::new(),
            stray: Vec::new(),
        };
        for file in snapshot.files(Part::Macros) {
            file.parse(invalid, |text| catalog.macros.define(text, file.notation()))?;
        }
        (snapshot.files(Part::Catalog)).try_for_each(|file| catalog.add(file, false))?;
        if catalog.settings.inherits_base {
            (snapshot.files(Part::BaseCatalog)).try_for_each(|file| catalog.add(file, true))?;
        }
        let misnamed = snapshot.misnamed.iter();
        (catalog.lost, catalog.stray) = misnamed.partition(|file| catalog.would_gain(file));
        Ok(catalog)
    }

    fn would_gain(&self, file: &File) -> bool {
        match file.part {
            Part::Settings => true,
            Part::BaseCatalog if !self.settings.inherits_base => false,
            Part::Catalog | Part::BaseCatalog => {
                let read = |text| self.macros.read(text, file.notation());
                let measure = file.parse(Code::InvalidCatalog, read);
                measure.is_ok_and(|measure| !self.entries.contains_key(&measure.id))
            }
            _ => false,
        }
    }

    /// A misnamed macro may be why a measure cannot be read.
    fn explain(&self, cause: impl Display) -> String {
        let misnamed = self.snapshot.misnamed.iter();
        let macros = misnamed.filter(|file| file.part == Part::Macros);
        macros.fold(cause.to_string(), |so_far, file| {
            format!("{so_far}; {}", file.slip())
        })
    }

    fn add(&mut self, file: &'a File, is_inherited: bool) -> Result<(), Error> {
        let invalid = Code::InvalidCatalog;
        let measure = file.parse(invalid, |text| {
            let measure = self.macros.read(text, file.notation());
            let measure = measure.map_err(|cause| self.explain(cause))?;
            if !is_inherited {
                self.check_functions(&measure, text)?;
            }
            Ok::<_, String>(measure)
        })?;
        let entry = Entry {
            measure,
            file,
            is_inherited,
        };
        match self.entries.insert(entry.measure.id.clone(), entry) {
            None => Ok(()),
            Some(Entry {
                measure,
                file: first,
                ..
            }) => {
                let cause = format!("`{}` is also in {}", measure.id, first.name);
                Err(invalid.in_file(&file.name, cause))
            }
        }
    }

    /// With no `escalares.py`, an unknown function can only be a mistake.
    fn check_functions(&self, measure: &Measure, text: &str) -> Result<(), String> {
        match measure.foreign_function() {
            Some(name) if !self.snapshot.has_python_scalars => Err(format!(
                "{}`{name}` is not a function: there are `cerca`, `contiene` and `hecho`",
                place_of_call(text, name)
            )),
            _ => Ok(()),
        }
    }

    /// A measure that is not in the project, though it may use the project's macros.
    pub(crate) fn read(&self, text: &str) -> Result<Measure, Error> {
        let measure = self.macros.read(text, Notation::Text);
        let measure = measure.map_err(|error| match error {
            MacroError::Syntax(_) => Code::InvalidMeasure.because(self.explain(error)),
            MacroError::Guard(..) => Code::EvaluationFailed.because(error),
        })?;
        let known = self.check_functions(&measure, text);
        known.map_err(|cause| Code::InvalidMeasure.because(cause))?;
        Ok(measure)
    }

    /// In the order of their ids.
    pub(crate) fn effective(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.values().filter(|entry| entry.is_effective())
    }

    pub(crate) fn get(&self, id: &str) -> Result<&Entry<'a>, Error> {
        match self.entries.get(id) {
            Some(entry) if entry.is_effective() => Ok(entry),
            Some(_) => Err(Code::IneffectiveMeasure.because(format_args!(
                "`{id}` is inherited and binds only the project that it comes from"
            ))),
            None => {
                let mut hints = self.gaps();
                hints.push("the effective catalogue lists the ids".into());
                let cause = format!("there is no measure `{id:.100}`; {}", hints.join("; "));
                Err(Code::UnknownMeasure.because(cause))
            }
        }
    }

    pub(crate) fn shadow(&self, id: &str) -> Option<&Shadow> {
        self.settings.shadows.get(id)
    }

    /// Whether every measure that should bind the project is loaded.
    pub(crate) fn is_whole(&self) -> bool {
        self.gaps().is_empty()
    }

    /// The gaps, and whatever else of the project is passed over.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let unknown = self.settings.unknown.keys();
        let unknown = unknown.map(|name| format!("`{name:.60}` in oracle.json is not read"));
        let misnamed = self.stray.iter().map(|file| file.slip());
        let gaps = self.gaps().into_iter();
        gaps.chain(unknown).chain(misnamed).collect()
    }

    /// A warning for each source of measures that the project names and that is not loaded.
    fn gaps(&self) -> Vec<String> {
        let settings = &self.settings;
        let mut gaps = Vec::new();
        if settings.inherits_base && !self.entries.values().any(|entry| entry.is_inherited) {
            let cure = match self.snapshot.has_base_catalog {
                true => "the folder of --base-catalog has no measure",
                false => "--base-catalog was not given",
            };
            gaps.push(format!("the project inherits a base catalogue, but {cure}"));
        }
        for name in settings.profiles.iter().chain(&settings.libraries) {
            gaps.push(format!("the profile or library `{name}` cannot be loaded"));
        }
        gaps.extend(self.lost.iter().map(|file| file.slip()));
        let gaps = gaps.into_iter();
        gaps.map(|gap| format!("the catalogue is partial: {gap}"))
            .collect()
    }
}
