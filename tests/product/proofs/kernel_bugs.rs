//! What the known proofs of `False` for Lean 4.33.0 need is refused there, at every way in.

use super::certificates::{assert_accepted, recheck};
use super::{PATIENT, assert_ruled, check};
use crate::support::Scratch;

/// Harmless, but for a sort that shows only when `Eq.rec` is reduced.
const VEILED: &str = "def sortFor (h : 0 = 0) : Type := h.rec (motive := fun _ _ => Type) Prop
inductive Veiled : sortFor rfl | intro";
const CURE: &str = "`rei-checker setup --force`";

fn has_the_bugs(scratch: &Scratch) -> bool {
    scratch.run(&["doctor"]).json()["harness"]["lean_version"] == "4.33.0"
}

#[test]
fn a_type_with_a_computed_sort_needs_the_fixed_kernel() {
    let scratch = Scratch::new();
    let context = format!("--context={VEILED}");
    let source = format!("{VEILED}\ntheorem t : True := (fun _ : Veiled => trivial) .intro");
    scratch.write("a.lean", source);
    let proofs = [
        check(&scratch, "Veiled", "Veiled.intro", &[&context]),
        scratch.run(&["check", "a.lean", PATIENT]),
    ];
    let claim = scratch.run(&["verify", "Veiled → Veiled", &context, PATIENT]);
    if has_the_bugs(&scratch) {
        for run in &proofs {
            assert_ruled(run, "UNDETERMINED", "of the type `Veiled` is computed");
            assert_ruled(run, "UNDETERMINED", CURE);
        }
        claim.assert_undecided("UNSUPPORTED_SYNTAX", CURE);
    } else {
        for run in &proofs {
            assert_ruled(run, "VERIFIED_PROOF", "");
        }
        claim.assert_decided("VALID");
    }
}

#[test]
fn so_does_a_certificate_with_one() {
    let scratch = Scratch::new();
    let run = check(&scratch, "True", "trivial", &["--certificate=out"]);
    let stored = include_str!("../../fixtures/computed-sort-certificate.json");
    scratch.write("out/certificate.json", stored);
    let recheck = recheck(&run);
    if has_the_bugs(&scratch) {
        assert_eq!(recheck.code, Some(1), "{recheck:?}");
        assert!(recheck.stdout.contains(CURE), "{recheck:?}");
    } else {
        assert_accepted(&recheck, ": Veiled\n");
    }
}
