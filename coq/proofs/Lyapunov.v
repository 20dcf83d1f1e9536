(* The weights' share of Lyapunov's ratio. *)
From VCForget Require Import Basics Sums Geometric.

Lemma quadratic_positive a : 0 < a ^ 2 - 3 * a + 3.
Proof. pose proof (pow2_ge_0 (a - 3 / 2)). lra. Qed.

Theorem lyapunov_weights_proof : lyapunov_weights.
Proof.
  intros a A B. pose proof (quadratic_positive a).
  summed (squares a A B). summed (cubes a A B). defined.
  symmetry. apply sqrt_lem_1; [sign .. |]. set (root := sqrt _).
  transitivity ((a ^ 2 / (a ^ 2 - 3 * a + 3)) ^ 2 / (root ^ 2) ^ 3); unfold root.
  - algebra.
  - rewrite pow2_sqrt by sign. algebra.
Qed.

Theorem lyapunov_bound_proof : lyapunov_bound.
Proof.
  intros a ? ?. pose proof (quadratic_positive a). routine.
  apply sqrt_le_1_alt, divided_le, Rmult_le_compat_l; [sign .. |].
  assert (a ^ 3 <= (1 / 5) ^ 3) by (apply pow_incr; lra). assert (0 < a ^ 4) by sign. nra.
Qed.

Theorem lyapunov_limit_proof : lyapunov_limit.
Proof.
  intros e ?. split; [intros a0 a ?; pose proof (quadratic_positive a); routine |].
  exists (Rmin (1 / 5) (e ^ 2)). split; [apply Rmin_pos; sign |].
  intros a (A & _ & [? ?]%Rmin_Rgt). rewrite Rminus_0_r, Rabs_pos_eq by sign.
  eapply Rle_lt_trans; [apply lyapunov_bound_proof; lra |].
  rewrite <- (sqrt_pow2 e) by lra. apply sqrt_lt_1_alt. lra.
Qed.
