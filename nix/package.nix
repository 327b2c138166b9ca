# The program alone. wrapper.nix gives it a harness.
{
  lib,
  rustPlatform,
  manifest,
  features,
}:
let
  # Only what cargo reads, so that a change to the docs rebuilds nothing.
  inputs = [
    "Cargo.lock"
    "Cargo.toml"
    "crates"
    "lean_backend"
    "nix/lean-release.json"
    "src"
  ];
  isInput =
    path:
    let
      name = lib.removePrefix "${toString ../.}/" path;
      overlaps = input: lib.hasPrefix "${input}/" "${name}/" || lib.hasPrefix "${name}/" input;
    in
    baseNameOf path != ".lake" && builtins.any overlaps inputs;
in
rustPlatform.buildRustPackage {
  pname = manifest.name;
  inherit (manifest) version;
  src = builtins.path {
    name = "source";
    path = ../.;
    filter = path: _: isInput path;
  };
  cargoLock.lockFile = ../Cargo.lock;
  buildFeatures = features;

  # The tests need a harness. wrapper.nix and check.nix decide claims with the finished package.
  doCheck = false;
}
