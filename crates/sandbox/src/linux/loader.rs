//! The files that Linux opens to start a program.
//!
//! They differ between distributions, conda and the Nix store, so the program's own loader is asked.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use elf::ElfStream;
use elf::endian::AnyEndian;

/// Linux reads no more of a `#!` line than this.
const SHEBANG_BYTES: u64 = 256;

pub(super) struct Dependencies {
    /// The program, its interpreter if it is a script, and the dynamic loader.
    pub(super) executables: Vec<PathBuf>,
    pub(super) libraries: Vec<PathBuf>,
}

impl Dependencies {
    pub(super) fn of(program: &Path) -> io::Result<Self> {
        let interpreter = script_interpreter(program)?;
        // `$ORIGIN` in a search path means the folder of the file itself, not of a link to it.
        let binary = interpreter.as_deref().unwrap_or(program).canonicalize()?;
        let mut found = Self {
            executables: vec![program.to_owned(), binary.clone()],
            libraries: Vec::new(),
        };
        if let Some(loader) = dynamic_loader(&binary)? {
            found.libraries = list_libraries(&loader, &binary)?;
            found.executables.push(loader);
        }
        Ok(found)
    }
}

fn script_interpreter(program: &Path) -> io::Result<Option<PathBuf>> {
    let mut head = Vec::new();
    File::open(program)?
        .take(SHEBANG_BYTES)
        .read_to_end(&mut head)?;
    let line = head.strip_prefix(b"#!").map(<[u8]>::trim_ascii_start);
    let first_word = line.and_then(|line| line.split(u8::is_ascii_whitespace).next());
    Ok(first_word.map(path_from))
}

fn dynamic_loader(binary: &Path) -> io::Result<Option<PathBuf>> {
    let file = File::open(binary)?;
    let image = ElfStream::<AnyEndian, _>::open_stream(&file)
        .map_err(|_| io::Error::other("it is not a Linux executable"))?;
    let mut segments = image.segments().iter();
    let Some(segment) = segments.find(|segment| segment.p_type == elf::abi::PT_INTERP) else {
        return Ok(None);
    };
    let mut name = [0; libc::PATH_MAX as usize];
    file.read_at(&mut name, segment.p_offset)?;
    Ok(name.split(|&byte| byte == 0).next().map(path_from))
}

/// `--list` maps the libraries and runs none of their code. If one is missing, the list is short,
/// and starting the program then gives the loader's own message.
fn list_libraries(loader: &Path, binary: &Path) -> io::Result<Vec<PathBuf>> {
    let mut command = Command::new(loader);
    let listing = command.arg("--list").arg(binary).env_clear().output();
    let listing = listing
        .map_err(|error| io::Error::other(format!("its loader {}: {error}", loader.display())))?;
    let lines = listing.stdout.split(|&byte| byte == b'\n');
    Ok(lines.filter_map(listed_path).collect())
}

/// The path in `libm.so.6 => /lib/libm.so.6 (0x7f00)` or `/lib/ld.so (0x7f00)`.
fn listed_path(line: &[u8]) -> Option<PathBuf> {
    let start = line.iter().position(|&byte| byte == b'/')?;
    let end = line.iter().rposition(|&byte| byte == b' ')?;
    line.get(start..end).map(path_from)
}

fn path_from(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_form_of_listed_library() {
        let path = |line: &str| listed_path(line.as_bytes());
        assert_eq!(
            path("\tlibgmp.so.10 => /my lean (old)/lib/libgmp.so.10 (0x00007f07ab182000)"),
            Some("/my lean (old)/lib/libgmp.so.10".into())
        );
        assert_eq!(
            path("\t/nix/store/abc-glibc/lib/ld.so.2 (0x00007f07ab243000)"),
            Some("/nix/store/abc-glibc/lib/ld.so.2".into())
        );
        assert_eq!(path("\tlinux-vdso.so.1 (0x00007f07ab241000)"), None);
        assert_eq!(path("\tlibuv.so.1 => not found"), None);
    }
}
