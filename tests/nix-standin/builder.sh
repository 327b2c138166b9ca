# shellcheck shell=bash disable=SC2154 # Nix passes a derivation's attributes as variables.
# The phases of nixpkgs' standard environment, cut down to those that the flake uses.
set -eo pipefail

# Without a home of its own, cargo creates /homeless-shelter and Nix refuses all further builds.
export HOME=$TMPDIR PATH=$hostPath
[ "$NIX_BUILD_CORES" -gt 0 ] || NIX_BUILD_CORES=$(nproc)
for input in $nativeBuildInputs; do PATH=$input/bin:$PATH; done

if [ -n "$buildCommand" ]; then
  eval "$buildCommand"
  exit 0
fi

runHook() { eval "${!1}"; }

# Not `cp -p`: the source's folders may be setgid, and Nix forbids a builder to set that bit.
copyCache() { cp -R --preserve=timestamps,links "$@"; }

libraries=
addAutoPatchelfSearchPath() {
  libraries+=$(find "$1" -name '*.so*' -printf '%h\n' | sort -u | tr '\n' :)
}

# As the real hook does, this throws away the linker's run path.
autoPatchelf() {
  for program in "$out"/bin/*; do
    patchelf --force-rpath --set-rpath "${libraries%:}" "$program"
    if ldd "$program" | grep 'not found'; then exit 1; fi
  done
}

mkdir unpacked
if [ -d "$src" ]; then cp -R "$src" unpacked; else tar -C unpacked -xf "$src"; fi
chmod -R u+w unpacked
cd unpacked/*

# Modules come compiled from what `setup` built, where lake finds them current; the program never does.
if [ -e lakefile.lean ] && [ -d "$lakeCache" ]; then
  mkdir .lake
  copyCache "$lakeCache/build" .lake
  rm -r .lake/build/bin .lake/build/ir/Main.* .lake/build/lib/lean/Main.*
fi

[ -n "$dontBuild" ] || runHook buildPhase
runHook installPhase
if [ -z "$dontFixup" ]; then
  runHook preFixup
  # This machine's Lean runs here as it is, so only what was compiled needs patching.
  if [[ $nativeBuildInputs == *auto-patchelf-hook* && -z $dontBuild ]]; then autoPatchelf; fi
fi
