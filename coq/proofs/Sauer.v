(* Bounds on Sauer's sum of binomial coefficients. *)
From VCForget Require Import Basics Sums Factorials.

Notation subsets n h := (total (fun j => binomial n j) 0 h).

Lemma pascal_induction (P : Z -> Z -> Prop) :
  (forall h, (0 <= h)%Z -> P 0%Z h) -> (forall n, (0 <= n)%Z -> P n 0%Z) ->
  (forall n h, (0 <= n)%Z -> (0 <= h)%Z -> P n h -> P n (h + 1)%Z -> P (n + 1)%Z (h + 1)%Z) ->
  forall n h, (0 <= n)%Z -> (0 <= h)%Z -> P n h.
Proof.
  intros row column step n h N. revert n N h. refine (induction_from 0 _ row _).
  intros n N IH. apply induction_from; [apply column; lia |].
  intros h H _. apply step; try apply IH; lia.
Qed.

Theorem lemma_pascal_induction_proof : lemma_pascal_induction.
Proof.
  intros P n j row column step ? ?. defined.
  apply pascal_induction; intros; [apply row | apply column | apply step | |]; routine.
Qed.

Lemma binomial_inside n k : (0 <= k <= n)%Z -> binomial n k = C (Z.to_nat n) (Z.to_nat k).
Proof. intros. unfold binomial. destruct (Z.leb_spec 0 k), (Z.leb_spec k n); easy || lia. Qed.

Lemma binomial_beyond n k : (n < k)%Z -> binomial n k = 0.
Proof. intros. unfold binomial. destruct (Z.leb_spec 0 k), (Z.leb_spec k n); easy || lia. Qed.

Lemma binomial_edge n k : (0 <= n)%Z -> (k = 0 \/ k = n)%Z -> binomial n k = 1.
Proof.
  intros ? edge. rewrite binomial_inside by lia. unfold C.
  destruct edge as [-> | ->]; [rewrite Nat.sub_0_r | rewrite Nat.sub_diag];
    simpl; field; apply INR_fact_neq_0.
Qed.

Lemma binomial_pascal n k :
  (0 <= n)%Z -> (0 <= k)%Z -> binomial (n + 1) (k + 1) = binomial n (k + 1) + binomial n k.
Proof.
  intros. destruct (Z.lt_total k n) as [? | [-> | ?]].
  - rewrite !binomial_inside, !Z2Nat.inj_add, !Nat.add_1_r, <- pascal by lia. ring.
  - rewrite (binomial_beyond n (n + 1)), !binomial_edge by lia. ring.
  - rewrite !binomial_beyond by lia. ring.
Qed.

Lemma first_column n : (0 <= n)%Z -> subsets n 0 = 1.
Proof. intros. rewrite total_last, total_empty, binomial_edge by lia. ring. Qed.

Lemma first_row h : (0 <= h)%Z -> subsets 0 h = 1.
Proof.
  revert h. apply induction_from; [now apply first_column |].
  intros h ? IH. rewrite total_next, IH, binomial_beyond by lia. ring.
Qed.

Lemma subsets_pascal n h :
  (0 <= n)%Z -> (0 <= h)%Z -> subsets (n + 1) (h + 1) = subsets n (h + 1) + subsets n h.
Proof.
  intros N. revert h. apply induction_from.
  - rewrite !total_next, !first_column, binomial_pascal, (binomial_edge n 0) by lia. ring.
  - intros h ? IH. rewrite total_next, IH, binomial_pascal, !total_next by lia. ring.
Qed.

Theorem sauer_first_column_proof : sauer_first_column.
Proof. intros n ?. defined. apply first_column. lia. Qed.

Theorem sauer_first_row_proof : sauer_first_row.
Proof. intros h ?. defined. apply first_row. lia. Qed.

Theorem sauer_pascal_proof : sauer_pascal.
Proof. intros n h ? ?. defined. apply subsets_pascal; lia. Qed.

Theorem sauer_step_proof : sauer_step.
Proof.
  intros x h X H%Z.ge_le. defined. apply le_divided; [sign |].
  eapply Rle_trans; [right | now apply bernoulli].
  rewrite power_next, factorial_next by easy. algebra.
Qed.

Theorem growth_sauer_proof : growth_sauer.
Proof.
  intros n h N%Z.ge_le H%Z.ge_le. defined. revert n h N H. apply pascal_induction.
  - intros. rewrite first_row by easy. apply power_over_factorial; [easy | lra].
  - intros. rewrite first_column, factorial_zero by easy. simpl. lra.
  - intros n h N H. rewrite subsets_pascal, !plus_IZR by easy. set (x := IZR n + (IZR h + 1) + 1).
    replace (IZR n + 1 + (IZR h + 1) + 1) with (x + 1) by (unfold x; ring).
    destruct (sauer_step_proof x h) as [_ step]; [unfold x; sign | lia |].
    enough (powerRZ (IZR n + IZR h + 1) h / factorial h <= powerRZ x h / factorial h) by lra.
    apply Rmult_le_compat_r; [sign |]. apply power_monotone; unfold x; routine.
Qed.

Theorem sauer_all_subsets_proof : sauer_all_subsets.
Proof.
  intros n h N%Z.ge_le H%Z.ge_le. defined. revert n h N H. apply pascal_induction; intros.
  - rewrite first_row by easy. simpl. lra.
  - rewrite first_column, <- (powerRZ_R1 n) by easy. apply power_monotone; routine.
  - rewrite subsets_pascal, power_next by easy. lra.
Qed.

Ltac evaluate := unfold total, binomial, C, factorial; cbv -[Rplus Rmult Rinv Rle IZR]; lra.

Theorem sauer_diagonal_proof : sauer_diagonal.
Proof.
  intros h H%Z.ge_le. defined. revert h H. apply induction_from; [evaluate |].
  intros h H IH. replace (h + 1 + 2)%Z with (h + 2 + 1)%Z by lia.
  rewrite (power_next 2), factorial_next, plus_IZR by lia.
  replace (IZR h + 1 + 2) with (IZR h + 2 + 1) by ring.
  pose proof (bernoulli (IZR h + 2) h ltac:(sign) ltac:(lia)).
  assert (0 < powerRZ (IZR h + 2) h) by sign. apply IZR_le in H. nra.
Qed.

Lemma on_diagonal h :
  (1 <= h)%Z -> subsets (h + 2) h <= 3 / 2 * (powerRZ (IZR (h + 2)) h / factorial h).
Proof.
  intros. assert (h = 1 \/ h = 2 \/ h = 3 \/ h >= 4)%Z as [-> | [-> | [-> | large]]] by lia;
    [evaluate .. |].
  eapply Rle_trans; [apply sauer_all_subsets_proof; lia |].
  unfold Rdiv at 2. rewrite <- Rmult_assoc, plus_IZR.
  apply le_divided; [sign | now apply sauer_diagonal_proof].
Qed.

Theorem repaired_sauer_proof : repaired_sauer.
Proof.
  intros h n H%Z.ge_le room. defined. assert (N : (0 <= n)%Z) by lia. revert n h N H room.
  refine (pascal_induction _ _ _ _); [lia | |].
  - intros. rewrite first_column, factorial_zero by easy. simpl. lra.
  - intros n h N H IH IH' room. destruct (Z.eq_dec (n + 1) (h + 1 + 2)) as [-> | ?].
    + apply on_diagonal. lia.
    + specialize (IH ltac:(lia)). specialize (IH' ltac:(lia)).
      destruct (sauer_step_proof (IZR n) h) as [_ step]; [sign | lia |].
      rewrite subsets_pascal, plus_IZR by easy. lra.
Qed.

Theorem paper_count_of_2l_proof : paper_count_of_2l.
Proof. intros h l ? ?. defined. rewrite <- mult_IZR. now apply repaired_sauer_proof. Qed.

Theorem paper_sauer_proof : paper_sauer.
Proof. exists 2%Z, 3%Z. routine. evaluate. Qed.
