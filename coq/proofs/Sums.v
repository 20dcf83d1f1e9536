(* Finite sums and series of any terms. *)
From Coquelicot Require Import Coquelicot.
From VCForget Require Import Basics.

Lemma total_empty F low high : (high < low)%Z -> total F low high = 0.
Proof. intros. unfold total. now replace (Z.to_nat _) with O by lia. Qed.

Lemma total_last F low high : (low <= high)%Z -> total F low high = total F low (high - 1) + F high.
Proof.
  intros. unfold total.
  replace (Z.to_nat (high + 1 - low)) with (S (Z.to_nat (high - 1 + 1 - low))) by lia.
  simpl. do 2 f_equal. lia.
Qed.

Lemma total_next F low n : (low <= n + 1)%Z -> total F low (n + 1) = total F low n + F (n + 1)%Z.
Proof. intros. now rewrite total_last, Z.add_simpl_r. Qed.

Lemma total_le F G low high :
  (forall i, (low <= i <= high)%Z -> F i <= G i) -> total F low high <= total G low high.
Proof.
  intros H. enough (forall k, (k <= Z.to_nat (high + 1 - low))%nat ->
    first_terms F low k <= first_terms G low k) by (unfold total; auto).
  induction k; intros; simpl; [lra |]. apply Rplus_le_compat; [apply IHk | apply H]; lia.
Qed.

Lemma total_ext F G low high :
  (forall i, (low <= i <= high)%Z -> F i = G i) -> total F low high = total G low high.
Proof. intros H. apply Rle_antisym; apply total_le; intros; rewrite H by easy; lra. Qed.

Lemma total_plus F G low high :
  total (fun i => F i + G i) low high = total F low high + total G low high.
Proof. unfold total. induction (Z.to_nat _); simpl; lra. Qed.

Lemma total_scaled c F low high : total (fun i => c * F i) low high = c * total F low high.
Proof. unfold total. induction (Z.to_nat _); simpl; lra. Qed.

Lemma total_constant c high : (-1 <= high)%Z -> total (fun _ => c) 0 high = (IZR high + 1) * c.
Proof.
  revert high. apply induction_from; [rewrite total_empty by lia; ring |].
  intros n ? IH. rewrite total_next, IH, plus_IZR by lia. ring.
Qed.

Definition sums_to (F : Z -> R) (low : Z) (v : R) := is_series (fun k => F (low + Z.of_nat k)%Z) v.

Lemma sums_to_summable F low v : sums_to F low v -> summable F low.
Proof. now exists v. Qed.

Lemma sums_to_series F low v : sums_to F low v -> series F low = v.
Proof. apply is_series_unique. Qed.

Lemma summable_sums_to F low : summable F low -> sums_to F low (series F low).
Proof. apply Series_correct. Qed.

(* Settles what a goal says about a series, given H : sums_to _ _ _. *)
Ltac summed H := pose proof (sums_to_summable _ _ _ H); rewrite ?(sums_to_series _ _ _ H).

Lemma sums_to_limit F low v : sums_to F low v <-> is_lim_seq (first_terms F low) v.
Proof.
  assert (E : forall k, sum_n (fun k => F (low + Z.of_nat k)%Z) k = first_terms F low (S k)).
  { induction k; [rewrite sum_O; simpl; lra | now rewrite sum_Sn, IHk]. }
  rewrite is_lim_seq_incr_1. split; intros H.
  - exact (is_lim_seq_ext _ _ v E H).
  - exact (is_lim_seq_ext _ _ v (fun k => eq_sym (E k)) H).
Qed.

Lemma sums_to_split F low n v :
  (low <= n)%Z -> sums_to F low (total F low (n - 1) + v) <-> sums_to F n v.
Proof.
  intros. unfold total. set (j := Z.to_nat _).
  assert (E : forall k, first_terms F low (k + j) = first_terms F low j + first_terms F n k).
  { induction k; simpl; [lra |]. rewrite IHk, Rplus_assoc. do 3 f_equal. lia. }
  rewrite !sums_to_limit, (is_lim_seq_incr_n _ j). split; intros L.
  - replace v with (first_terms F low j + v - first_terms F low j) by ring.
    apply is_lim_seq_ext with (fun k => first_terms F low (k + j) - first_terms F low j).
    + intros k. rewrite E. ring.
    + apply is_lim_seq_minus'; [exact L | apply is_lim_seq_const].
  - eapply is_lim_seq_ext; [intros; symmetry; apply E |].
    apply is_lim_seq_plus'; [apply is_lim_seq_const | exact L].
Qed.

Lemma sums_to_tail F n :
  summable F 0 -> (0 <= n)%Z -> sums_to F n (series F 0 - total F 0 (n - 1)).
Proof. intros. apply (sums_to_split F 0); [easy |]. rewrite Rplus_minus. now apply summable_sums_to. Qed.

Lemma sums_to_finite F low n :
  (low <= n)%Z -> (forall i, (n <= i)%Z -> F i = 0) -> sums_to F low (total F low (n - 1)).
Proof.
  intros ? zero. rewrite <- Rplus_0_r. apply sums_to_split, sums_to_limit; [easy |].
  apply is_lim_seq_ext with (fun _ => 0); [| apply is_lim_seq_const].
  intros k. induction k; simpl; [| rewrite zero by lia]; lra.
Qed.

Lemma sums_to_telescope F (rest : Z -> R) low n v :
  (low <= n)%Z -> (forall i, (low <= i < n)%Z -> F i = rest i - rest (i + 1)%Z) ->
  (forall i, (n <= i)%Z -> F i = 0) -> v = rest low - rest n -> sums_to F low v.
Proof.
  intros N step zero ->. replace (_ - _) with (total F low (n - 1)); [now apply sums_to_finite |].
  clear zero. revert n N step. refine (induction_from low _ _ _).
  - intros. rewrite total_empty by lia. ring.
  - intros n N IH step. rewrite Z.add_simpl_r, total_last, IH, step by (intros; try apply step; lia).
    ring.
Qed.

Lemma first_terms_nonnegative F low k :
  (forall i, (low <= i)%Z -> F i >= 0) -> 0 <= first_terms F low k.
Proof. intros H. induction k; simpl; [| specialize (H (low + Z.of_nat k)%Z ltac:(lia))]; lra. Qed.

Lemma term_within_total F low high i :
  (forall i, 0 <= F i) -> (low <= i <= high)%Z -> F i <= total F low high.
Proof.
  intros P [L H]. revert high H. apply induction_from.
  - rewrite total_last by easy. enough (0 <= total F low (i - 1)) by lra.
    apply first_terms_nonnegative. routine. apply Rle_ge, P.
  - intros n ? ?. rewrite total_next by lia. specialize (P (n + 1)%Z). lra.
Qed.

Lemma sums_to_nonnegative F low v : (forall i, (low <= i)%Z -> F i >= 0) -> sums_to F low v -> 0 <= v.
Proof.
  intros H L%sums_to_limit.
  exact (is_lim_seq_le _ _ 0 v (fun k => first_terms_nonnegative F low k H) (is_lim_seq_const 0) L).
Qed.

Lemma total_within_series F n :
  summable F 0 -> (forall i, (0 <= i)%Z -> F i >= 0) -> (0 <= n)%Z -> total F 0 (n - 1) <= series F 0.
Proof.
  intros S P N. pose proof (sums_to_tail F n S N) as T.
  apply sums_to_nonnegative in T; [lra | intros; apply P; lia].
Qed.

Lemma small_tail F c gap :
  summable F 0 -> 0 < c -> 0 < gap -> exists n, (n >= 0)%Z /\ c * series F n < gap.
Proof.
  intros S ? ?. assert (small : 0 < gap / c) by sign.
  pose proof (summable_sums_to _ _ S) as L%sums_to_limit%is_lim_seq_spec.
  destruct (L (mkposreal _ small)) as [k near]. specialize (near k (le_n k)).
  exists (Z.of_nat k). split; [lia |].
  rewrite (sums_to_series _ _ _ (sums_to_tail F (Z.of_nat k) S ltac:(lia))).
  unfold total. replace (Z.to_nat _) with k by lia.
  apply Rabs_def2 in near. simpl in near. replace gap with (c * (gap / c)) by algebra. nra.
Qed.

Theorem lemma_partial_sum_proof : lemma_partial_sum.
Proof.
  intros F n S P N. pose proof (sums_to_tail (fun i => F i) n S ltac:(lia)) as T. summed T.
  routine; apply Rle_ge; [now apply first_terms_nonnegative | now apply sums_to_nonnegative in T].
Qed.

Theorem lemma_finite_series_proof : lemma_finite_series.
Proof.
  intros n F N zero. pose proof (sums_to_finite (fun i => F i) 0 n ltac:(lia) zero) as T.
  summed T. routine.
Qed.

Theorem lemma_single_term_proof : lemma_single_term.
Proof.
  intros j c J. set (F := fun i : Z => _).
  assert (zero : forall i, i <> j -> F i = 0).
  { intros. unfold F. by_cases; [easy | ring]. }
  assert (T : sums_to F 0 (total F 0 (j + 1 - 1))).
  { apply sums_to_finite; intros; [| apply zero]; lia. }
  summed T. routine. rewrite Z.add_simpl_r, total_last by lia.
  rewrite (total_ext F (fun _ => 0)), total_constant by (intros; try apply zero; lia).
  unfold F. by_cases; [ring | easy].
Qed.

Theorem lemma_vanishing_proof : lemma_vanishing.
Proof.
  intros F c x S _ C below. defined. apply Rnot_lt_le. intros X.
  destruct (small_tail _ c x S C X) as (n & N & ?). specialize (below n N). lra.
Qed.

Theorem lemma_vanishing_exponent_proof : lemma_vanishing_exponent.
Proof.
  intros F c x y S P C below. defined.
  destruct (Rle_lt_dec x 0); [pose proof (exp_pos y); lra |].
  rewrite <- (exp_ln x) by easy. apply exp_monotone, Rminus_le, (lemma_vanishing_proof F c); auto.
  intros n N. apply below, ln_monotone in N; [| easy]. rewrite ln_exp in N. lra.
Qed.

Theorem repaired_squares_proof : repaired_squares.
Proof.
  intros a V n sigma s S ? ? ? unit. defined.
  pose proof (total_within_series _ n S ltac:(routine) ltac:(lia)). split; [lra |].
  rewrite (total_ext _ (fun i => s ^ 2 * a i ^ 2)), total_scaled.
  - apply Rmult_le_compat_l; sign.
  - intros. destruct unit as [-> | ->]; ring.
Qed.

Theorem repaired_taper_proof : repaired_taper.
Proof.
  intros a V n c P S one S2 ? ? N ?. assert (C : 0 < IZR c) by sign.
  assert (floor : forall i, let m := IZR (Int_part (IZR c * a i)) in
                            0 <= IZR c * a i < m + 1 /\ m <= IZR c * a i).
  { intros i. pose proof (base_Int_part (IZR c * a i)). specialize (P i). simpl. nra. }
  simpl in floor.
  pose proof (total_within_series _ n S ltac:(routine) ltac:(lia)) as first. rewrite one in first.
  pose proof (total_within_series _ n S2 ltac:(routine) ltac:(lia)) as second.
  routine; try specialize (floor i).
  - lra.
  - enough (-1 < Int_part (IZR c * a i))%Z by lia. apply lt_IZR. lra.
  - apply Rle_trans with (total (fun i => IZR c * a i + 2) 0 (n - 1)).
    + apply total_le. intros i _. specialize (floor i). lra.
    + rewrite total_plus, total_scaled, total_constant, minus_IZR by lia.
      change (total a) with (total (fun i => a i)). nra.
  - apply Rle_trans with (total (fun i => a i ^ 2 + 2 / IZR c * a i + (/ IZR c) ^ 2) 0 (n - 1)).
    + apply total_le. intros i _. specialize (floor i). specialize (P i).
      set (m := IZR (Int_part _)) in *.
      assert (0 <= a i / (m + 1)) by sign.
      assert (a i / (m + 1) <= 1 / IZR c).
      { apply le_divided; [easy |]. replace (_ * _) with (IZR c * a i / (m + 1)) by algebra.
        apply divided_le; lra. }
      replace (a i * _) with (a i + a i / (m + 1)) by algebra. unfold Rdiv in *. nra.
    + rewrite !total_plus, total_scaled, total_constant, minus_IZR by lia.
      change (total a) with (total (fun i => a i)).
      assert (0 < / IZR c) by sign. unfold Rdiv. nra.
Qed.

Theorem paper_points_proof : paper_points.
Proof. intros l ?. defined. rewrite total_constant by lia. ring. Qed.
