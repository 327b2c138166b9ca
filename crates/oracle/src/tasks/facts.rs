//! The tracker as relations, ready to be a measure's evidence.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::git::Repository;
use super::links::{self, Links, UNSUPPORTED};
use super::task::slug;
use super::tracker::{DOCUMENT, FOLDER, Item, Tracker, task_id, top};
use crate::error::check_deadline;
use crate::{Code, Error};

pub(super) type Facts = BTreeMap<&'static str, Vec<Map<String, Value>>>;

impl Tracker<'_> {
    pub(super) fn facts(&self, with_git: bool) -> Result<Facts, Error> {
        let repository = with_git.then(|| Repository::read(self.root, self.deadline));
        check_deadline(self.deadline)?;
        let unreadable =
            |cause| Code::InvalidTracker.because(format_args!("cannot run Git: {cause}"));
        let repository = repository.transpose().map_err(unreadable)?.flatten();
        let commits = repository.iter().flat_map(|repository| &repository.commits);
        let (references, omissions) = self.references()?;
        let reading = json!({
            "esquema": "oracle.tareas.hechos/v1",
            "completa": omissions.is_empty(),
            "git": match repository {
                Some(_) => "comprobado",
                None if with_git => "sin_repositorio",
                None => "no_solicitado",
            },
            "head": commits.clone().next().map_or("", |(hash, _)| hash),
        });
        let tasks = self.tasks.iter().map(|task| {
            json!({
                "id": task.id,
                "titulo": task.title,
                "estado_declarado": task.status,
                "prioridad_declarada": task.priority,
                "ruta": format!("{FOLDER}/{}/{DOCUMENT}", task.id),
                "sha256_documento": task.sha256,
            })
        });
        let closings = self.tasks.iter().flat_map(|task| {
            let measures = task.closes_with.iter();
            measures.map(|measure| json!({"tarea_id": task.id, "medida": measure}))
        });
        let files = files(&self.items, repository.as_ref());
        let commits = commits.map(|(hash, subject)| self.commit(hash, subject));
        Ok(Facts::from([
            ("archivo_seguimiento", rows(files)),
            ("commit_seguimiento", rows(commits)),
            ("lectura_seguimiento", rows([reading])),
            ("omision_seguimiento", rows(omissions)),
            ("referencia_seguimiento", rows(references)),
            ("tarea_cierre_medida", rows(closings)),
            ("tarea_seguimiento", rows(tasks)),
        ]))
    }

    /// The links of the Markdown files, and what could not be read or followed.
    fn references(&self) -> Result<(Vec<Value>, Vec<Value>), Error> {
        let is_markdown = |item: &Item| item.extension().as_deref() == Some("md");
        self.check_total(is_markdown)?;
        let (mut references, mut omissions) = (Vec::new(), Vec::new());
        for item in self.items.iter().filter(|item| !item.kind.is_dir()) {
            if !item.kind.is_symlink() && !is_markdown(item) {
                continue;
            }
            let mut omit = |line: usize, cause: &str| {
                omissions.push(json!({"ruta": item.name, "linea": line, "motivo": cause}));
            };
            let text = self.text(item).inspect_err(|cause| omit(0, cause));
            let found = Links::of(&text.unwrap_or_default());
            for line in found.faulty_lines {
                omit(
                    line,
                    "a link is unfinished, has a space, or names no definition",
                );
            }
            for (line, destination) in found.destinations {
                check_deadline(self.deadline)?;
                let (class, state) = links::classify(&destination, &item.path, self.root);
                if class == UNSUPPORTED {
                    omit(line, "the link is neither a file's nor a web address");
                }
                references.push(json!({
                    "tarea_id": task_id(&item.name),
                    "origen": item.name,
                    "linea": line,
                    "destino_declarado": destination,
                    "clase": class,
                    "estado": state,
                }));
            }
        }
        Ok((references, omissions))
    }

    /// A subject `ID: text` names a task, and `ID: done` closes it.
    fn commit(&self, hash: &str, subject: &str) -> Value {
        let named = subject.split_once(':').filter(|(id, _)| slug(id).is_some());
        let (id, text) = named.unwrap_or_default();
        let task = self.tasks.iter().find(|task| task.id == id);
        json!({
            "sha": hash,
            "asunto": subject,
            "nombra_tarea": named.is_some(),
            "tarea_nombrada": id,
            "tarea_existe": task.is_some(),
            "estado_de_la_tarea": task.map_or("", |task| task.status.name()),
            "es_cierre": text.trim() == "done",
        })
    }
}

/// The files on disk, and those that only Git still has.
fn files(items: &[Item], repository: Option<&Repository>) -> Vec<Value> {
    let tracked = repository
        .iter()
        .flat_map(|it| it.in_index.iter().chain(&it.in_head));
    let mut files: BTreeMap<_, _> = tracked.map(|name| (name, None)).collect();
    let present = items.iter().filter(|item| !item.kind.is_dir());
    files.extend(present.map(|item| (&item.name, Some(item))));
    let files = files.into_iter();
    files
        .map(|(name, item)| file(name, item, repository))
        .collect()
}

fn file(name: &str, item: Option<&Item>, repository: Option<&Repository>) -> Value {
    let status = repository.map(|it| *it.statuses.get(name).unwrap_or(&(' ', ' ')));
    let is_ignored = status == Some(('!', '!'));
    let (index, work) = match status {
        Some(_) if is_ignored => (" ".into(), " ".into()),
        Some((index, work)) => (index.to_string(), work.to_string()),
        None => Default::default(),
    };
    json!({
        "tarea_id": task_id(name),
        "ruta": name,
        "clase": match task_id(name) {
            "" => "auxiliar",
            _ if top(name).1 == DOCUMENT => "documento",
            _ => "adjunto",
        },
        "tipo": match item.map(|item| item.kind) {
            None => "ausente",
            Some(kind) if kind.is_file() => "regular",
            Some(kind) if kind.is_symlink() => "enlace",
            _ => "especial",
        },
        "tamano_bytes": item.map_or(0, |item| item.size),
        "existe": item.is_some(),
        "git_comprobado": repository.is_some(),
        "en_indice": repository.is_some_and(|it| it.in_index.contains(name)),
        "en_head": repository.is_some_and(|it| it.in_head.contains(name)),
        "ignorado": is_ignored,
        "indice": index,
        "trabajo": work,
    })
}

fn rows(objects: impl IntoIterator<Item = Value>) -> Vec<Map<String, Value>> {
    let rows = objects.into_iter().filter_map(|object| match object {
        Value::Object(row) => Some(row),
        _ => None,
    });
    rows.collect()
}
