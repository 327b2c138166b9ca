# The program with its harness beside it, in libexec/rei-checker. It needs no environment.
{
  lib,
  runCommand,
  lean,
  harness,
  program,
  manifest,
}:
runCommand "rei-checker-${manifest.version}"
  {
    meta = {
      inherit (manifest) description;
      license = lib.licenses.agpl3Plus;
      inherit (lean.meta) platforms;
      mainProgram = "rei-checker";
    };
  }
  ''
    # A copy, not a link: the program looks for the harness from its own real path.
    mkdir -p "$out/bin"
    cp ${program}/bin/rei-checker "$out/bin"

    # This records the hashes behind checker_version, and fails unless the harness decides claims.
    "$out/bin/rei-checker" setup --prebuilt ${harness} --lean ${lean}

    completions() {
      mkdir -p "$(dirname "$out/share/$2")"
      "$out/bin/rei-checker" completions "$1" > "$out/share/$2"
    }
    completions bash bash-completion/completions/rei-checker
    completions fish fish/vendor_completions.d/rei-checker.fish
    completions zsh zsh/site-functions/_rei-checker
  ''
