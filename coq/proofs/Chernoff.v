(* The best exponents in Chernoff's method. *)
From VCForget Require Import Basics.

Theorem chernoff_optimum_proof : chernoff_optimum.
Proof.
  intros V k s ?. defined. split; [algebra |].
  apply (le_by ((s * V - 4 * k) ^ 2 / (8 * V))); [sign | algebra].
Qed.

Theorem chernoff_relative_optimum_proof : chernoff_relative_optimum.
Proof.
  intros V p k s ? ?. defined. assert (0 < sqrt p) by sign.
  assert (E : p = sqrt p * sqrt p) by (rewrite sqrt_sqrt; lra).
  set (r := sqrt p) in *. rewrite E. split; [algebra |].
  apply (le_by ((s * V * r - k) ^ 2 / (2 * V))); [sign | algebra].
Qed.

Theorem paper_exponent_proof : paper_exponent.
Proof. intros a k ? ?. defined. algebra. Qed.

Theorem paper_relative_exponent_proof : paper_relative_exponent.
Proof. intros a k ? ?. defined. algebra. Qed.

Lemma parabola_below_exp l u : 1 <= l -> - 2 * l <= u -> 1 + u + u ^ 2 / (4 * l) <= exp u.
Proof.
  intros. destruct (Rle_lt_dec u (-2)).
  - assert (u ^ 2 / (4 * l) <= - u / 2) by (apply divided_le; nra). pose proof (exp_pos u). lra.
  - assert (u ^ 2 / (4 * l) <= u ^ 2 / 4) by (apply divided_le; nra).
    replace (exp u) with (exp (u / 2) * exp (u / 2)) by (rewrite <- exp_plus; f_equal; lra).
    pose proof (exp_ineq1_le (u / 2)). nra.
Qed.

Theorem relative_majorant_proof : relative_majorant.
Proof.
  intros l t q d ? ? ? either. rewrite Rabs_pos_eq by lra.
  split; [by_cases; routine |].
  destruct (Rle_lt_dec d 0).
  { apply Rle_trans with 0; [| sign]. assert (0 <= t ^ 2 * q) by sign. nra. }
  by_cases; [lra |]. rewrite Rplus_0_r. set (s := sqrt _).
  assert (0 < s) by (unfold s; sign).
  assert (E : l = s ^ 2 * q / 2) by (unfold s; rewrite pow2_sqrt by sign; algebra).
  eapply Rle_trans; [| apply (parabola_below_exp l); nra].
  apply (le_by ((d - t * q) ^ 2 / (2 * q))); [sign |]. clearbody s. rewrite E. algebra.
Qed.
