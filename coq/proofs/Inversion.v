(* The quadratic inversion, from (18) to (8). *)
From VCForget Require Import Basics.

Theorem paper_inversion_proof : paper_inversion.
Proof.
  intros B e r ? ? ?. defined. rewrite sqrt_mult by lra.
  assert (0 < sqrt B) by sign. pose proof (sqrt_pos r).
  assert (sqrt B <= sqrt (B + 4 * e)) by (apply sqrt_le_1_alt; lra).
  pose proof (sqrt_sqrt B ltac:(lra)). pose proof (sqrt_sqrt r ltac:(lra)).
  pose proof (sqrt_sqrt (B + 4 * e) ltac:(lra)).
  set (b := sqrt B) in *. set (x := sqrt r) in *. set (w := sqrt (B + 4 * e)) in *.
  (* Each side says that the root of the risk is at most (b + w) / 2. *)
  split; intros; assert (x <= (b + w) / 2) by nra; nra.
Qed.

Lemma capacity_positive h d : (h >= 1)%Z -> 0 < d -> d < 1 -> 0 < IZR h * ln (2 * exp 1) - ln d.
Proof.
  intros ? D D1. pose proof (ln_negative d D D1). pose proof ln_lt_2.
  rewrite ln_mult, ln_exp by sign. assert (0 < IZR h * (ln 2 + 1)) by sign. lra.
Qed.

Theorem paper_eq8_restored_proof : paper_eq8_restored.
Proof.
  intros a d h e ? ? D D1 Hh ?. pose proof (capacity_positive h d Hh D D1).
  set (C := _ - ln d) in *. defined. set (B := a * C / (2 - a)). assert (0 < B) by (unfold B; sign).
  replace (B + 4 * e) with (B * (1 + 4 * (2 - a) / (a * C) * e)) by (unfold B; algebra).
  rewrite sqrt_mult, <- Rmult_assoc, sqrt_sqrt by sign. unfold B. algebra.
Qed.

Theorem paper_eq8_algebra_proof : paper_eq8_algebra.
Proof.
  exists (1 / 2), (1 / 2), 1%Z, 1.
  destruct (paper_eq8_restored_proof (1 / 2) (1 / 2) 1%Z 1) as [_ ->]; [routine .. |].
  assert (P : 0 < 1 * ln (2 * exp 1) - ln (1 / 2)) by (apply capacity_positive; routine).
  set (C := _ - ln (1 / 2)) in *. routine.
  apply Rgt_not_eq, Rplus_lt_compat_l, Rmult_lt_compat_l; [sign |].
  apply Rplus_lt_compat_l, sqrt_lt_1_alt. routine.
  replace (_ / (1 / 2 * C)) with (12 / C) by algebra. assert (0 < / C) by sign. lra.
Qed.
