//! Downloading one file that the server may not have.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use rei_checker_support::curl::curl;

#[derive(Debug, thiserror::Error)]
#[error("cannot download {0}: {1}")]
pub(crate) struct DownloadError(pub(crate) String, pub(crate) String);

/// Says whether the server has the file.
pub(crate) fn download(url: &str, copy: &Path, is_large: bool) -> Result<bool, DownloadError> {
    let ended = curl("curl", url, copy, is_large)
        .args(["--retry", "2", "--write-out", "%{http_code}"])
        .args(["--connect-timeout", "20", "--speed-time", "60"])
        .stderr(Stdio::inherit())
        .output();
    let failed = |cause| DownloadError(url.into(), cause);
    let ended = ended.map_err(|error| failed(format!("cannot run curl: {error}")))?;
    match &*String::from_utf8_lossy(&ended.stdout) {
        _ if !ended.status.success() => Err(failed(format!("curl ended with {}", ended.status))),
        "200" => Ok(true),
        "404" => fs::remove_file(copy)
            .map(|()| false)
            .map_err(|error| failed(error.to_string())),
        status => Err(failed(format!("the server answered with status {status}"))),
    }
}
