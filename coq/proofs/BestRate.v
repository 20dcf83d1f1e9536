(* The rate of forgetting that best trades the width against drift. *)
From VCForget Require Import Basics.

Lemma thirds x : 0 < x -> exists r, 0 < r /\ power x (1 / 3) = r /\ power x (2 / 3) = r ^ 2 /\ x = r ^ 3.
Proof.
  intros. exists (Rpower x (1 / 3)). assert (0 < Rpower x (1 / 3)) by apply exp_pos.
  unfold power. destruct Rlt_dec; [| easy]. rewrite <- !Rpower_pow, !Rpower_mult by easy.
  routine; [| rewrite <- (Rpower_1 x) at 1 by easy]; f_equal; simpl; field.
Qed.

Theorem repaired_best_rate_proof : repaired_best_rate.
Proof.
  intros a drift A ? ? D small. assert (P : 0 < A) by nra.
  destruct (thirds drift D) as (d & ? & _ & -> & Ed), (thirds A P) as (b & ? & -> & _ & Eb).
  assert (d ^ 2 < b).
  { apply Rnot_le_lt. intros ?. pose proof (pow_incr b (d ^ 2) 3). subst. lra. }
  replace (2 * (d ^ 2 / b) / _) with (2 * d ^ 2 / (d ^ 2 + b)) by algebra.
  set (best := 2 * d ^ 2 / _). assert (0 < best) by (unfold best; sign).
  assert (best < 1).
  { replace best with (1 - (b - d ^ 2) / (d ^ 2 + b)) by (unfold best; algebra).
    assert (0 < (b - d ^ 2) / (d ^ 2 + b)) by sign. lra. }
  routine; [now left .. |].
  replace (A * (best / _)) with ((d * b) ^ 2) by (subst; unfold best; algebra).
  rewrite sqrt_pow2 by sign. set (x := sqrt _). assert (0 < x) by (unfold x; sign).
  replace ((1 - a) / a) with ((A / x ^ 2 - 1) / 2) by (unfold x; rewrite pow2_sqrt by sign; algebra).
  apply (le_by ((x - d * b) ^ 2 * (2 * x + d * b) / (2 * x ^ 2))); [sign |].
  clearbody x. subst. unfold best. algebra.
Qed.
