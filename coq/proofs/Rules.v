(* Rules of the kernel about products, recursions, series, limits and given masses. *)
From Coquelicot Require Import Coquelicot.
From VCForget Require Import Basics Schemas.

Theorem axiom_product_empty_proof : axiom_product_empty.
Proof. intros n m F <-. unfold product. now rewrite Z.sub_diag. Qed.

Theorem axiom_product_next_proof : axiom_product_next.
Proof.
  intros m n F H. unfold product.
  replace (Z.to_nat (n + 1 + 1 - m)) with (S (Z.to_nat (n + 1 - m))) by lia.
  simpl. do 2 f_equal. lia.
Qed.

Theorem axiom_iterate_proof : axiom_iterate.
Proof.
  intros n step c H. split; [reflexivity |]. unfold iterate.
  replace (Z.to_nat (n + 1)) with (S (Z.to_nat n)) by lia. simpl. f_equal. lia.
Qed.

Theorem axiom_series_bounded_proof : axiom_series_bounded.
Proof.
  intros m F c positive below. set (partial := sum_n (fun k => F (m + Z.of_nat k)%Z)).
  assert (same : forall k, partial k = first_terms F m (S k)).
  { unfold partial. induction k.
    - rewrite sum_O. simpl. lra.
    - rewrite sum_Sn, IHk. reflexivity. }
  destruct (ex_finite_lim_seq_incr partial c) as [l converges]; [| | now exists l].
  - intros k. rewrite !same.
    change (first_terms F m (S k) <= first_terms F m (S k) + F (m + Z.of_nat (S k))%Z).
    assert (F (m + Z.of_nat (S k))%Z >= 0) by (apply positive; lia). lra.
  - intros k. rewrite same.
    replace (S k) with (Z.to_nat (m + Z.of_nat k + 1 - m)) by lia. apply below. lia.
Qed.

Theorem axiom_limit_proof : axiom_limit.
Proof.
  intros f c tends. unfold limit. rewrite (is_lim_unique _ _ c); [reflexivity |].
  apply is_lim_spec. intros [gap positive]. destruct (tends (gap / 2)) as [N near]; [lra |].
  exists N. intros x ?. simpl. specialize (near x). lra.
Qed.

Theorem axiom_sequence_limit_proof : axiom_sequence_limit.
Proof.
  intros F c tends. unfold sequence_limit. rewrite (is_lim_seq_unique _ c); [reflexivity |].
  apply is_lim_seq_spec. intros [gap positive]. destruct (tends (gap / 2)) as [N near]; [lra |].
  exists (Z.to_nat N). intros k ?. simpl.
  apply Rle_lt_trans with (gap / 2); [apply near; lia | lra].
Qed.

Theorem rule_masses_proof : rule_masses.
Proof.
  intros G k positive whole. simpl. unfold total in *. repeat split.
  - intros c. rewrite <- (Rmult_1_l c) at 1. rewrite <- whole. clear.
    induction (Z.to_nat (k + 1 - 0)); simpl; [| rewrite IHn]; ring.
  - intros c X Y. clear. induction (Z.to_nat (k + 1 - 0)); simpl; [| rewrite IHn]; ring.
  - intros X Y less. clear whole.
    enough (forall n, (n <= Z.to_nat (k + 1 - 0))%nat ->
      first_terms (fun i => G i * X i) 0 n <= first_terms (fun i => G i * Y i) 0 n) by auto.
    induction n; intros; simpl; [lra |]. apply Rplus_le_compat; [apply IHn; lia |].
    apply Rmult_le_compat_l; [apply Rge_le, positive; lia | apply less].
Qed.
