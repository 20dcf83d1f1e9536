(* Weighted sums of the losses on any fixed samples. *)
From Coquelicot Require Import Coquelicot.
From VCForget Require Import Basics Sums Geometric.

Lemma weighted_losses a (errs : Z -> Prop) n :
  a > 0 -> a < 1 -> (n >= 0)%Z ->
  exists v, sums_to (fun i => a * powerRZ (1 - a) i * indicator (errs i)) n v /\
            0 <= v <= powerRZ (1 - a) n.
Proof.
  intros A B N. pose proof (weights a A B n N) as W. set (F := fun i => _ * indicator _).
  assert (within : forall i, 0 <= F i <= a * powerRZ (1 - a) i).
  { intros i. assert (0 < a * powerRZ (1 - a) i) by sign. unfold F. by_cases; lra. }
  assert (S : summable F n).
  { refine (ex_series_le _ _ _ (sums_to_summable _ _ _ W)). intros k.
    change (norm ?x) with (Rabs x). rewrite Rabs_pos_eq; apply within. }
  exists (series F n). split; [| split].
  - now apply summable_sums_to.
  - apply (sums_to_nonnegative F n); [intros; apply Rle_ge, within | now apply summable_sums_to].
  - rewrite <- (sums_to_series _ _ _ W). apply Series_le; [intros; apply within | eexists; exact W].
Qed.

Theorem weights_average_proof : weights_average.
Proof.
  intros Point Member a errs A B.
  split; intros path w;
    destruct (weighted_losses a (fun i => errs w (path i)) 0 A B ltac:(lia)) as (v & S & range);
    simpl in range; summed S; routine.
Qed.

Theorem repaired_truncation_proof : repaired_truncation.
Proof.
  intros Point Member a l errs w path A B ?.
  destruct (weighted_losses a (fun i => errs w (path i)) (l + 1) A B ltac:(lia)) as (v & S & ?).
  apply (sums_to_split _ 0) in S; [| lia]. rewrite Z.add_simpl_r in S. summed S. routine.
Qed.

Theorem arrays_pattern_proof : arrays_pattern.
Proof.
  intros Point Member n k errs w A other b c J ? K agree.
  split; [routine; specialize (K i); routine |].
  apply total_ext. intros i ?. specialize (K i). rewrite agree by lia.
  do 3 f_equal. apply total_ext. intros. apply agree. lia.
Qed.

Theorem relative_degenerate_proof : relative_degenerate.
Proof.
  intros Point Member n k a errs w A J ? K P. split; [routine; specialize (K i); routine |].
  set (loss := fun i j => indicator (errs w (A i j))).
  set (mean := fun i => total (loss i) 0 (k i) / (IZR (k i) + 1)).
  assert (M : forall i, 0 <= mean i).
  { intros i. specialize (K i). apply Rmult_le_pos; [| sign].
    apply first_terms_nonnegative. unfold loss. routine. }
  set (F := fun i => a i ^ 2 * _).
  assert (terms : forall i, 0 <= F i) by (intros i; apply Rmult_le_pos; [sign | apply M]).
  routine.
  - apply Rle_ge, first_terms_nonnegative. intros. apply Rle_ge, terms.
  - destruct (Rlt_le_dec 0 (total F 0 (n - 1))); [now left | right].
    apply Rle_trans with (total (fun _ => 0) 0 (n - 1)); [| rewrite total_constant by lia; lra].
    apply total_le. intros i I. apply (term_within_total F _ _ _ terms) in I.
    change (a i ^ 2 * mean i <= total F 0 (n - 1)) in I. change (total _ 0 (k i) / _) with (mean i).
    specialize (M i). specialize (P i). set (picked := indicator _).
    assert (0 <= a i * picked) by (unfold picked; sign).
    destruct P as [? | ->]; [| lra]. assert (0 < a i ^ 2) by sign. assert (mean i <= 0) by nra. nra.
  - apply total_ext. intros. unfold F. ring.
Qed.
