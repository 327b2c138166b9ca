{
  description = "The few parts of nixpkgs that rei-checker's flake uses, made from this machine's tools";

  outputs =
    { self }:
    let
      lib = import ./lib.nix;
      # scripts/check-flake writes this file into its copy of the stand-in.
      host = builtins.fromJSON (builtins.readFile ./host.json);
      systems = [
        "x86_64-linux"
        "aarch64-linux"
        "x86_64-darwin"
        "aarch64-darwin"
      ];
    in
    {
      inherit lib;
      legacyPackages = lib.genAttrs systems (system: import ./pkgs.nix { inherit lib host system; });
    };
}
