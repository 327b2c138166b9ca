//! The command that was probably meant.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use rei_checker_support::text::shell_word;

use super::verify::is_flag_shaped;

/// For a command line that clap refused.
pub(super) fn for_usage(error: &clap::Error, arguments: &[OsString]) -> Option<String> {
    let blamed = |kind| error.get(kind).map(ToString::to_string);
    let words: Vec<_> = (arguments.iter().skip(1))
        .map_while(|word| word.to_str())
        .take_while(|word| !(word.starts_with('-') && is_flag_shaped(word)))
        .collect();
    match (error.kind(), &words[..]) {
        (ErrorKind::InvalidValue, _) if blamed(ContextKind::InvalidArg)? == "<CLIENT>" => Some(
            "most other clients, such as Cursor, take the entry of `rei-checker config claude-desktop`"
                .into(),
        ),
        (ErrorKind::UnknownArgument, ["verify", claim @ ..])
            if claim.len() > 1 && !claim.iter().any(|word| word.contains(' ')) =>
        {
            let claim = shell_word(&claim.join(" "));
            Some(format!("put the claim in quotes: rei-checker verify {claim}"))
        }
        (ErrorKind::InvalidSubcommand, [first, ..])
            if blamed(ContextKind::InvalidSubcommand)? == *first
                && !first.chars().all(|it| it.is_ascii_alphabetic() || it == '-') =>
        {
            for_claim(&words.join(" "))
        }
        _ => None,
    }
}

/// For a text that stands where a file or a command should, if it reads as a claim.
pub(super) fn for_claim(text: &str) -> Option<String> {
    let is_claim = text.contains(['=', '<', '>', '≤', '≥', '≠', '≈', '∣']) || text.contains(" is ");
    (is_claim && !is_lean(Path::new(text))).then(|| {
        format!(
            "to decide a claim, run: rei-checker verify {}",
            shell_word(text)
        )
    })
}

/// For a text that stands where a claim should, if it names a file.
pub(super) fn for_file(text: &str) -> Option<String> {
    let (path, name) = (Path::new(text), shell_word(text));
    path.is_file().then(|| match is_lean(path) {
        true => format!("to check that file, run: rei-checker check {name}"),
        false => {
            format!(
                "to decide the claims in that file, run: rei-checker batch {name} --csv results.csv"
            )
        }
    })
}

fn is_lean(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "lean")
}
