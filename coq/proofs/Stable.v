(* The rewritings that keep the generated formulas accurate in floating point. *)
From VCForget Require Import Basics Factorials.

Theorem stable_power_proof : stable_power.
Proof. intros a n ? ?. defined. apply power_as_exp. lra. Qed.

Theorem stable_log_power_proof : stable_log_power.
Proof. intros x h ? ?. defined. rewrite ln_power_over_factorial, ln_quotient by sign. ring. Qed.

Theorem stable_log_count_proof : stable_log_count.
Proof.
  intros l h ? ?. defined.
  rewrite ln_mult, ln_power_over_factorial, (ln_quotient (2 * IZR l)) by sign. ring.
Qed.
