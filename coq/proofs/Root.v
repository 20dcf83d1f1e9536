(* From the threshold to kappa: the root of (17), its branch, and the width in (7). *)
From VCForget Require Import Basics Factorials.

Lemma root_two : 1 < sqrt 2 /\ sqrt 2 * sqrt 2 = 2.
Proof. pose proof (sqrt_sqrt 2). pose proof (sqrt_pos 2). nra. Qed.

Theorem paper_threshold_proof : paper_threshold.
Proof.
  exists 1, 1. routine. destruct root_two as [? square].
  rewrite Rmult_1_r, sqrt_1. replace (1 / sqrt 2 / sqrt 2) with (1 / (sqrt 2 * sqrt 2)) by algebra.
  rewrite square. lra.
Qed.

Theorem repaired_threshold_proof : repaired_threshold.
Proof. intros v k ? ?. defined. rewrite sqrt_mult by lra. algebra. Qed.

Theorem paper_kappa_prime_proof : paper_kappa_prime.
Proof. intros a l k ? ? ? ?. defined. algebra. Qed.

Theorem repaired_kappa_prime_proof : repaired_kappa_prime.
Proof.
  intros a l k ? ? ? ?. defined. destruct root_two as [? square].
  set (r := sqrt 2) in *. rewrite <- square. algebra.
Qed.

Lemma gaussian_root c d C x :
  0 < c -> 0 < d -> d <= C -> C * exp (- (c * x ^ 2)) = d <-> Rabs x = sqrt ((ln C - ln d) / c).
Proof.
  intros ? D enough. pose proof (ln_monotone d C D enough). split; intros E.
  - rewrite <- E, ln_mult, ln_exp, <- sqrt_Rsqr_abs by sign. f_equal. unfold Rsqr. algebra.
  - rewrite <- pow2_abs, E, pow2_sqrt by sign.
    replace (- _) with (ln d - ln C) by algebra. rewrite <- ln_quotient, exp_ln by sign. algebra.
Qed.

Theorem paper_any_constant_proof : paper_any_constant.
Proof.
  intros c d C x ? D ?. pose proof (ln_monotone d C D ltac:(lra)). defined.
  apply gaussian_root; lra.
Qed.

Lemma root_of_17 a d C x :
  0 < a < 1 -> 0 < d -> d <= C ->
  C * exp (- (4 * (2 - a) / a * x ^ 2)) = d <-> Rabs x = sqrt (a * (ln C - ln d) / (4 * (2 - a))).
Proof.
  intros. replace (a * _ / _) with ((ln C - ln d) / (4 * (2 - a) / a)) by algebra.
  apply gaussian_root; sign.
Qed.

Theorem paper_kappa_proof : paper_kappa.
Proof.
  intros a d h l k ? ? D ? ? ?. set (C := 3 / 2 * _). intros enough.
  pose proof (ln_increasing d C D enough). defined.
  rewrite root_of_17 by lra. set (root := sqrt (a * _ / _)). assert (0 < root) by (unfold root; sign).
  unfold Rabs. destruct Rcase_abs; lra.
Qed.

Theorem paper_real_root_proof : paper_real_root.
Proof.
  intros a d h l ? ? ? ? ? ?. defined. set (C := 3 / 2 * _). set (shift := _ * powerRZ (1 - a) l).
  assert (0 < C) by (unfold C; sign). split.
  - intros [k <-]. set (u := _ * (k - shift) ^ 2). assert (0 <= u) by (unfold u; sign).
    pose proof (exp_monotone (- u) 0 ltac:(lra)) as shrinks. rewrite exp_0 in shrinks. nra.
  - intros. exists (sqrt (a * (ln C - ln d) / (4 * (2 - a))) + shift).
    apply root_of_17; [lra .. |]. rewrite Rabs_pos_eq; ring_simplify; [easy | sign].
Qed.

Theorem paper_positive_root_proof : paper_positive_root.
Proof.
  exists (1 / 2), (1 / 2), 1%Z, 1%Z. change (factorial 1) with 1. simpl powerRZ.
  replace (3 / 2 * _) with 3 by field. rewrite <- ln_quotient by lra.
  replace (3 / (1 / 2)) with 6 by field.
  pose proof (ln_tangent 6). pose proof (ln_increasing 1 6) as above. rewrite ln_1 in above.
  routine. set (u := _ / (4 * _)). pose proof (sqrt_lt_1_alt u 2) as less.
  assert (0 <= u < 2) by (unfold u; lra). lra.
Qed.

Theorem paper_eq7_algebra_proof : paper_eq7_algebra.
Proof.
  intros a d h ? ? D D1 Hh. pose proof (ln_negative d D D1).
  destruct (paper_factorial_step_proof h Hh) as [_ step].
  destruct (paper_count_exceeds_one_proof h h Hh ltac:(lia)) as [_ large].
  apply ln_increasing in large; [| lra]. rewrite ln_1 in large. defined.
  apply Rplus_lt_compat_r, sqrt_lt_1_alt. routine.
  assert (0 < a / (4 * (2 - a))) by sign. unfold Rdiv in *. nra.
Qed.
