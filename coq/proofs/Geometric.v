(* The geometric sums of the weights. *)
From Coquelicot Require Import Coquelicot.
From VCForget Require Import Basics Sums.

Lemma geometric F low q v :
  0 <= q < 1 -> (forall i, (low <= i)%Z -> F (i + 1)%Z = q * F i) -> v = F low / (1 - q) ->
  sums_to F low v.
Proof.
  intros Q ratio ->. apply is_series_ext with (fun k => F low * q ^ k).
  - intros k. induction k; [simpl; rewrite Z.add_0_r; lra |].
    replace (low + Z.of_nat (S k))%Z with (low + Z.of_nat k + 1)%Z by lia.
    rewrite ratio, <- IHk by lia. simpl. ring.
  - apply (is_series_scal_l (F low) (fun k => q ^ k)), is_series_geom. rewrite Rabs_pos_eq; lra.
Qed.

Ltac with_ratio q :=
  apply (geometric _ _ q); [nra | intros; rewrite power_next by lia; ring | simpl; field; nra].

Section Weights.
  Variable a : R.
  Hypotheses (positive : a > 0) (below_one : a < 1).

  Lemma weights n : (n >= 0)%Z -> sums_to (fun i => a * powerRZ (1 - a) i) n (powerRZ (1 - a) n).
  Proof. intros. with_ratio (1 - a). Qed.

  Lemma squares : sums_to (fun i => (a * powerRZ (1 - a) i) ^ 2) 0 (a / (2 - a)).
  Proof. with_ratio ((1 - a) ^ 2). Qed.

  Lemma cubes : sums_to (fun i => (a * powerRZ (1 - a) i) ^ 3) 0 (a ^ 2 / (a ^ 2 - 3 * a + 3)).
  Proof. assert (0 < (1 - a) ^ 2 < 1) by nra. with_ratio ((1 - a) ^ 3). Qed.

  Lemma decayed n : (n >= 0)%Z -> 0 < powerRZ (1 - a) n <= 1.
  Proof. intros. routine. rewrite <- (powerRZ_R1 n) at 2. apply power_monotone; [lra | lia]. Qed.
End Weights.

Theorem paper_normalisation_proof : paper_normalisation.
Proof.
  intros a A B. pose proof (weights a A B 0 ltac:(lia)) as W.
  assert (G : sums_to (fun i => powerRZ (1 - a) i) 0 (1 / a)) by with_ratio (1 - a).
  summed W. summed G. routine.
Qed.

Theorem weights_tail_proof : weights_tail.
Proof. intros a n A B N. summed (weights a A B n N). routine. Qed.

Theorem weights_squares_proof : weights_squares.
Proof. intros a A B. summed (squares a A B). routine. Qed.

Theorem weights_cubes_proof : weights_cubes.
Proof. intros a A B. summed (cubes a A B). routine. nra. Qed.

Theorem forgetting_weights_proof : forgetting_weights.
Proof.
  intros a n A B N. pose proof (weights a A B 0 ltac:(lia)) as W.
  summed W. summed (weights a A B n N). summed (squares a A B). routine.
  pose proof (decayed a A B i ltac:(lia)). nra.
Qed.

Theorem paper_truncation_proof : paper_truncation.
Proof.
  exists (1 / 4), 0%Z. pose proof (weights (1 / 4) ltac:(lra) ltac:(lra) (0 + 1) ltac:(lia)) as W.
  summed W. routine. simpl. lra.
Qed.

Theorem paper_truncation_range_proof : paper_truncation_range.
Proof.
  intros a l A B L. defined. pose proof (decayed a A B l L). rewrite power_next by lia. split; nra.
Qed.

Theorem drift_lag_proof : drift_lag.
Proof.
  intros a n A B N%Z.ge_le. defined. revert n N. apply induction_from.
  - rewrite total_empty by lia. simpl. ring.
  - intros n N IH. rewrite Z.add_simpl_r, total_last, IH, power_next, plus_IZR by lia. algebra.
Qed.
