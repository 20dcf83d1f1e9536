(* Induction over the integers, and tactics for signs and for definedness. *)
Require Import Classical_Prop.
Require Export Reals Lra Lia Psatz.
From VCForget Require Export Meaning Statements.
Open Scope R_scope.

Lemma induction_from (low : Z) (P : Z -> Prop) :
  P low -> (forall n, (low <= n)%Z -> P n -> P (n + 1)%Z) -> forall n, (low <= n)%Z -> P n.
Proof. intros base step. apply Z.le_ind; auto. now intros ? ? ->. Qed.

Lemma power_next x n : (0 <= n)%Z -> powerRZ x (n + 1) = powerRZ x n * x.
Proof.
  intros H. destruct (Z_of_nat_complete n H) as [k ->].
  replace (Z.of_nat k + 1)%Z with (Z.of_nat (S k)) by lia. rewrite <- !pow_powerRZ. simpl. ring.
Qed.

Lemma power_monotone x y n : 0 <= x <= y -> (0 <= n)%Z -> powerRZ x n <= powerRZ y n.
Proof.
  intros ? H. destruct (Z_of_nat_complete n H) as [k ->].
  rewrite <- !pow_powerRZ. now apply pow_incr.
Qed.

Lemma power_as_exp x n : 0 < x -> powerRZ x n = exp (IZR n * ln x).
Proof. apply powerRZ_Rpower. Qed.

Lemma factorial_positive n : 0 < factorial n.
Proof. apply INR_fact_lt_0. Qed.

Lemma factorial_zero : factorial 0 = 1.
Proof. reflexivity. Qed.

Lemma factorial_next n : (0 <= n)%Z -> factorial (n + 1) = (IZR n + 1) * factorial n.
Proof.
  intros. unfold factorial. replace (Z.to_nat (n + 1)) with (S (Z.to_nat n)) by lia.
  now rewrite fact_simpl, mult_INR, S_INR, (INR_IZR_INZ (Z.to_nat n)), Z2Nat.id.
Qed.

Lemma exp_monotone x y : x <= y -> exp x <= exp y.
Proof. intros [less | ->]; [left; now apply exp_increasing | lra]. Qed.

Lemma ln_monotone x y : 0 < x -> x <= y -> ln x <= ln y.
Proof. intros ? [less | ->]; [left; now apply ln_increasing | lra]. Qed.

Lemma ln_quotient x y : 0 < x -> 0 < y -> ln (x / y) = ln x - ln y.
Proof. intros. unfold Rdiv. rewrite ln_mult, ln_Rinv; auto using Rinv_0_lt_compat. Qed.

Lemma ln_tangent x : 0 < x -> ln x <= x - 1.
Proof. intros. pose proof (exp_ineq1_le (ln x)) as H1. rewrite exp_ln in H1; lra. Qed.

Lemma ln_negative x : 0 < x -> x < 1 -> ln x < 0.
Proof. intros. rewrite <- ln_1. now apply ln_increasing. Qed.

Lemma indicator_cases (P : Prop) : (P /\ indicator P = 1) \/ (~ P /\ indicator P = 0).
Proof. unfold indicator. destruct ClassicalDedekindReals.sig_not_dec; tauto. Qed.

Lemma indicator_range P : 0 <= indicator P <= 1.
Proof. destruct (indicator_cases P); lra. Qed.

Ltac by_cases :=
  match goal with
  | |- context [indicator ?P] =>
      let E := fresh in destruct (indicator_cases P) as [[? E] | [? E]]; rewrite E in *; clear E
  end.

(* Shows that a term is positive, not negative or not zero, by following its shape. *)
Ltac sign :=
  solve [
    assumption | lra |
    match goal with
    | |- _ > _ => apply Rlt_gt
    | |- _ >= _ => apply Rle_ge
    | |- _ <> 0 => apply Rgt_not_eq
    | |- 0 < _ * _ => apply Rmult_lt_0_compat
    | |- 0 < _ / _ => apply Rmult_lt_0_compat
    | |- 0 < / _ => apply Rinv_0_lt_compat
    | |- 0 < _ + _ => apply Rplus_le_lt_0_compat
    | |- 0 < _ + _ => apply Rplus_lt_le_0_compat
    | |- 0 < _ ^ _ => apply pow_lt
    | |- 0 < powerRZ _ _ => apply powerRZ_lt
    | |- 0 < sqrt _ => apply sqrt_lt_R0
    | |- 0 < exp _ => apply exp_pos
    | |- 0 < PI => apply PI_RGT_0
    | |- 0 < factorial _ => apply factorial_positive
    | |- 0 < IZR _ => apply IZR_lt; lia
    | |- 0 <= IZR _ => apply IZR_le; lia
    | |- 0 <= _ ^ 2 => apply pow2_ge_0
    | |- 0 <= sqrt _ => apply sqrt_pos
    | |- 0 <= indicator _ => apply indicator_range
    | |- 0 <= Rabs _ => apply Rabs_pos
    | |- 0 <= _ * _ => apply Rmult_le_pos
    | |- 0 <= _ / _ => apply Rmult_le_pos
    | |- 0 <= _ + _ => apply Rplus_le_le_0_compat
    | |- 0 <= _ => apply Rlt_le
    end; sign
  ].

(* Takes a conjunction apart, and leaves the parts that are more than a matter of signs. *)
Ltac routine :=
  repeat match goal with |- _ /\ _ => split | |- forall _, _ => intro end;
  try lazymatch goal with
      | |- _ \/ _ => solve [right; lia | left; sign]
      | |- (_ <= _)%Z => lia
      | |- (_ >= _)%Z => lia
      | |- (_ > _)%Z => lia
      | |- _ => solve [trivial | sign]
      end.

Ltac defined := split; [solve [routine] |].
Ltac algebra := field; routine.

Lemma divided_le x y z : 0 < z -> x <= y * z -> x / z <= y.
Proof. intros. apply Rmult_le_reg_r with z; [easy |]. now replace (x / z * z) with x by algebra. Qed.

Lemma le_divided x y z : 0 < z -> x * z <= y -> x <= y / z.
Proof. intros. apply Rmult_le_reg_r with z; [easy |]. now replace (y / z * z) with y by algebra. Qed.

Lemma le_by gap x y : 0 <= gap -> y = x + gap -> x <= y.
Proof. lra. Qed.
