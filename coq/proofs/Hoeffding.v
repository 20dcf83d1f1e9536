(* Hoeffding's lemma, and the other bounds on exp that come from its derivatives. *)
From Coquelicot Require Import Coquelicot.
From VCForget Require Import Basics.

Lemma mean_value (f f' : R -> R) a b :
  (forall x, is_derive f x (f' x)) -> a < b -> exists c, f b - f a = f' c * (b - a) /\ a < c < b.
Proof. intros D ?. apply MVT_cor2; [easy |]. intros. apply is_derive_Reals, D. Qed.

Lemma above_tangent (f f' f'' : R -> R) s :
  (forall x, is_derive f x (f' x)) -> (forall x, is_derive f' x (f'' x)) ->
  (forall x, 0 <= f'' x) -> f 0 + f' 0 * s <= f s.
Proof.
  intros D D' convex.
  assert (rising : forall a b, a < b -> f' a <= f' b).
  { intros a b L. destruct (mean_value _ _ a b D' L) as (c & ? & _). specialize (convex c). nra. }
  destruct (Rtotal_order s 0) as [L | [-> | L]]; [| lra |];
    destruct (mean_value _ _ _ _ D L) as (c & ? & left & right);
    apply rising in left, right; nra.
Qed.

Theorem hoeffding_two_points_proof : hoeffding_two_points.
Proof.
  intros p s ? ?. defined. set (M := fun x => 1 - p + p * exp x).
  assert (P : forall x, 0 < 1 - p + p * exp x) by (intros x; pose proof (exp_pos x); nra).
  rewrite <- (exp_ln _ (P s)). apply exp_monotone.
  lapply (above_tangent (fun x => p * x + x ^ 2 / 8 - ln (M x)) (fun x => p + x / 4 - p * exp x / M x)
                        (fun x => (p * exp x / M x - 1 / 2) ^ 2) s); unfold M.
  - rewrite exp_0. replace (1 - p + p * 1) with 1 by ring. rewrite ln_1.
    intros T. refine (_ (T _ _)); intros x; [lra | | sign].
    specialize (P x). auto_derive; [lra | algebra].
  - intros x. specialize (P x). auto_derive; [lra | algebra].
Qed.

Theorem hoeffding_chord_proof : hoeffding_chord.
Proof.
  intros low m high s ? ? ?. defined. set (p := (high - m) / (high - low)).
  destruct (hoeffding_two_points_proof p (s * (high - low))) as [_ two];
    [unfold p; sign | apply divided_le; lra |].
  apply (Rmult_le_compat_l (exp (s * (m - high)))) in two; [| sign].
  replace (s * (m - low)) with (s * (m - high) + s * (high - low)) by ring.
  replace (s ^ 2 * _ / 8) with (s * (m - high) + (p * (s * (high - low)) + (s * (high - low)) ^ 2 / 8))
    by (unfold p; algebra).
  rewrite !(exp_plus (s * (m - high))). lra.
Qed.

Theorem hoeffding_quadratic_proof : hoeffding_quadratic.
Proof.
  intros x [X | ->]; defined; [| rewrite Ropp_0, exp_0; lra].
  destruct (mean_value (fun x => x ^ 2 / 2 - x - exp (- x)) (fun x => x - 1 + exp (- x)) 0 x)
    as (c & E & _); [intros; auto_derive; [easy | field] | easy |].
  rewrite Ropp_0, exp_0 in E. pose proof (exp_ineq1_le (- c)). nra.
Qed.

Theorem lemma_convexity_proof : lemma_convexity.
Proof.
  intros c x y ? ?. defined. set (m := (1 - c) * x + c * y).
  assert (T : forall z, exp m * (1 + (z - m)) <= exp z).
  { intros z. replace z with (m + (z - m)) at 2 by ring. rewrite exp_plus.
    apply Rmult_le_compat_l; [sign | apply exp_ineq1_le]. }
  replace (exp m) with ((1 - c) * (exp m * (1 + (x - m))) + c * (exp m * (1 + (y - m))))
    by (unfold m; ring).
  apply Rplus_le_compat; apply Rmult_le_compat_l; auto; lra.
Qed.
