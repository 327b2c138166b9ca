//! Why a call has no result, under the code that Oracle's clients look for.

use std::fmt::{self, Display};

use rei_checker_support::deadline::Deadline;

use super::TIMEOUT;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Code {
    InvalidArguments,
    InvalidProject,
    InvalidCatalog,
    InvalidCorpus,
    InvalidMeasure,
    UnknownMeasure,
    IneffectiveMeasure,
    InapplicableMeasure,
    EvaluationFailed,
    IncompleteEvidence,
    RepeatedCase,
    ProvenanceRefused,
    PythonScalar,
    ProjectChanged,
    NoTracker,
    InvalidTracker,
    UnknownTask,
    AmbiguousTask,
    Deadline,
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidArguments => "ARGUMENTOS_INVALIDOS",
            Self::InvalidProject => "PROYECTO_INVALIDO",
            Self::InvalidCatalog => "CATALOGO_INVALIDO",
            Self::InvalidCorpus => "CORPUS_INVALIDO",
            Self::InvalidMeasure => "MEDIDA_INVALIDA",
            Self::UnknownMeasure => "MEDIDA_DESCONOCIDA",
            Self::IneffectiveMeasure => "MEDIDA_NO_EFECTIVA",
            Self::InapplicableMeasure => "MEDIDA_NO_APLICABLE",
            Self::EvaluationFailed => "EVALUACION_FALLIDA",
            Self::IncompleteEvidence => "EVIDENCIA_INCOMPLETA",
            Self::RepeatedCase => "CASO_REPETIDO",
            Self::ProvenanceRefused => "PROCEDENCIA_NO_ADMITIDA",
            Self::PythonScalar => "ESCALARES_NO_AUTORIZADAS",
            Self::ProjectChanged => "PROYECTO_CAMBIO_DURANTE_LA_CONSULTA",
            Self::NoTracker => "TRACKER_AUSENTE",
            Self::InvalidTracker => "TRACKER_INVALIDO",
            Self::UnknownTask => "TAREA_NO_ENCONTRADA",
            Self::AmbiguousTask => "ID_AMBIGUO",
            Self::Deadline => "PLAZO_AGOTADO",
        })
    }
}

impl Code {
    pub(crate) fn because(self, cause: impl Display) -> Error {
        Error {
            code: self,
            cause: cause.to_string(),
        }
    }

    pub(super) fn in_file(self, file: &str, cause: impl Display) -> Error {
        self.because(format_args!("{file}: {cause}"))
    }
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("{code} — {cause}")]
pub(crate) struct Error {
    pub(super) code: Code,
    pub(super) cause: String,
}

pub(super) fn check_deadline(deadline: &Deadline) -> Result<(), Error> {
    match deadline.has_passed() {
        true => Err(Code::Deadline.because(format_args!("no result within {TIMEOUT:?}"))),
        false => Ok(()),
    }
}
