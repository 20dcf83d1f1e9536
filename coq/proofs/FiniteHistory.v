(* Weights that end after T samples. *)
From VCForget Require Import Basics Sums Geometric.

Notation before i T := (indicator (i < T)%Z).
Notation weight a T i := (before i T * (a * powerRZ (1 - a) i * (1 / (1 - powerRZ (1 - a) T)))).

Ltac by_lag := intros; cbv beta; by_cases; try lia.
Ltac telescope rest T :=
  apply (sums_to_telescope _ rest _ T);
  [lia | by_lag; rewrite power_next, ?plus_IZR by lia; algebra | by_lag; ring | simpl; algebra].

Section Weights.
  Variables (a : R) (T : Z).
  Hypotheses (positive : a > 0) (below_one : a < 1) (some : (T >= 1)%Z).

  Lemma unseen : 0 < powerRZ (1 - a) T < 1.
  Proof.
    pose proof (decayed a positive below_one (T - 1) ltac:(lia)).
    replace T with (T - 1 + 1)%Z by lia. rewrite power_next by lia. nra.
  Qed.

  Lemma weight_nonnegative i : weight a T i >= 0.
  Proof. pose proof unseen. sign. Qed.

  Lemma whole : sums_to (fun i => weight a T i) 0 1.
  Proof. pose proof unseen. telescope (fun i => powerRZ (1 - a) i / (1 - powerRZ (1 - a) T)) T. Qed.

  Lemma squared :
    sums_to (fun i => weight a T i ^ 2) 0
            (a / (2 - a) * (1 + powerRZ (1 - a) T) / (1 - powerRZ (1 - a) T)).
  Proof.
    pose proof unseen.
    telescope (fun i => a / (2 - a) * (powerRZ (1 - a) i / (1 - powerRZ (1 - a) T)) ^ 2) T.
  Qed.

  Lemma tail n :
    (n >= 0)%Z -> exists v, sums_to (fun i => weight a T i) n v /\
      v <= Rmax 0 (powerRZ (1 - a) n - powerRZ (1 - a) T) / (1 - powerRZ (1 - a) T).
  Proof.
    intros. pose proof unseen. destruct (Z_le_dec n T).
    - exists ((powerRZ (1 - a) n - powerRZ (1 - a) T) / (1 - powerRZ (1 - a) T)). split.
      + telescope (fun i => powerRZ (1 - a) i / (1 - powerRZ (1 - a) T)) T.
      + apply Rmult_le_compat_r; [sign | apply Rmax_r].
    - exists 0. split; [| apply Rmult_le_pos; [apply Rmax_l | sign]].
      apply (sums_to_telescope _ (fun _ => 0) _ n); [lia | lia | by_lag; ring | ring].
  Qed.

  Lemma lags :
    sums_to (fun i => IZR i * weight a T i) 0
            ((1 - a) / a - IZR T * powerRZ (1 - a) T / (1 - powerRZ (1 - a) T)).
  Proof.
    pose proof unseen.
    telescope (fun i => powerRZ (1 - a) i * (IZR i + (1 - a) / a) / (1 - powerRZ (1 - a) T)) T.
  Qed.
End Weights.

Theorem finite_unseen_proof : finite_unseen.
Proof. intros a T A B C. pose proof (unseen a T A B C). routine. Qed.

Theorem finite_power1_proof : finite_power1.
Proof. intros a T A B C. pose proof (unseen a T A B C). summed (whole a T A B C). routine. Qed.

Theorem finite_power2_proof : finite_power2.
Proof. intros a T A B C. pose proof (unseen a T A B C). summed (squared a T A B C). routine. Qed.

Theorem finite_tail_proof : finite_tail.
Proof.
  intros a T n A B C N. pose proof (unseen a T A B C).
  destruct (tail a T A B C n N) as (v & S & ?). summed S. routine.
Qed.

Theorem finite_weights_proof : finite_weights.
Proof.
  intros a T n A B C N. pose proof (unseen a T A B C). destruct (tail a T A B C n N) as (v & S & ?).
  summed S. summed (whole a T A B C). summed (squared a T A B C). routine.
  pose proof (decayed a A B i ltac:(lia)). assert (0 < a / (1 - powerRZ (1 - a) T)) by sign.
  by_cases; unfold Rdiv in *; nra.
Qed.

Theorem drift_finite_lag_proof : drift_finite_lag.
Proof.
  intros a T n A B C N%Z.ge_le. pose proof (unseen a T A B C). defined.
  pose proof (weight_nonnegative a T A B C) as P. apply Rmin_glb.
  - eapply Rle_trans; [apply total_within_series |]; summed (lags a T A B C); trivial.
    + intros i ?. specialize (P i). sign.
    + assert (0 < IZR T * powerRZ (1 - a) T / (1 - powerRZ (1 - a) T)) by sign. lra.
  - apply Rle_trans with (total (fun i => (IZR T - 1) * weight a T i) 0 (n - 1)).
    + apply total_le. intros i _. specialize (P i). by_cases; [| lra].
      apply Rmult_le_compat_r; [lra |]. rewrite <- minus_IZR. apply IZR_le. lia.
    + rewrite total_scaled. assert (1 <= IZR T) by (apply IZR_le; lia).
      enough (total (fun i => weight a T i) 0 (n - 1) <= 1) by nra.
      eapply Rle_trans; [apply total_within_series |]; summed (whole a T A B C); routine.
Qed.

Lemma sums_to_cut F G T v :
  (0 <= T)%Z -> (forall i, F i = before i T * G i) -> total G 0 (T - 1) = v -> sums_to F 0 v.
Proof.
  intros ? E <-. rewrite (total_ext G F); [apply sums_to_finite; [easy |] |];
    intros; rewrite E; by_lag; ring.
Qed.

Theorem weights_any_finite_proof : weights_any_finite.
Proof.
  intros T norm u V ? ? whole squares ?.
  assert (S1 : sums_to (fun i => before i T * (Rabs (u i) / norm)) 0 1).
  { apply (sums_to_cut _ (fun i => / norm * Rabs (u i)) T); [lia | intros; algebra |].
    rewrite total_scaled, whole. algebra. }
  assert (S2 : sums_to (fun i => (before i T * (Rabs (u i) / norm)) ^ 2) 0
                       (total (fun i => u i ^ 2) 0 (T - 1) / norm ^ 2)).
  { apply (sums_to_cut _ (fun i => / norm ^ 2 * u i ^ 2) T); [lia | | rewrite total_scaled; algebra].
    intros i. rewrite <- (pow2_abs (u i)). by_lag; algebra. }
  assert (S3 : sums_to (fun i => before i T * (Rabs (u i) / norm)) T 0).
  { apply (sums_to_telescope _ (fun _ => 0) _ T); [lia | lia | by_lag; ring | ring]. }
  summed S1. summed S2. summed S3. routine. apply divided_le; sign.
Qed.

Theorem weights_window_proof : weights_window.
Proof.
  intros T ?. assert (0 < IZR T) by sign.
  destruct (weights_any_finite_proof T (IZR T) (fun _ => 1) (1 / IZR T)) as [D ?];
    rewrite ?total_constant, ?minus_IZR by lia; [easy | easy | | right; algebra | sign |].
  - rewrite Rabs_R1. ring.
  - split; [routine; apply D | assumption].
Qed.
