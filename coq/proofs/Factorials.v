(* Powers against factorials. *)
From VCForget Require Import Basics.

Lemma bernoulli x n : 0 < x -> (0 <= n)%Z -> (x + IZR n + 1) * powerRZ x n <= powerRZ (x + 1) (n + 1).
Proof.
  intros X. revert n. apply induction_from; [simpl; lra |].
  intros n N IH. rewrite (power_next x), (power_next _ (n + 1)), plus_IZR by lia.
  assert (0 <= (IZR n + 1) * powerRZ x n) by sign. nra.
Qed.

Theorem lemma_bernoulli_proof : lemma_bernoulli.
Proof. intros x n ? ?. defined. apply bernoulli; [easy | lia]. Qed.

Lemma power_over_factorial x h : (0 <= h)%Z -> IZR h <= x -> 1 <= powerRZ x h / factorial h.
Proof.
  intros H X. apply le_divided; [sign |]. revert h H X.
  refine (induction_from 0 _ _ _); [rewrite factorial_zero; simpl; lra |].
  intros h H IH. rewrite power_next, factorial_next, plus_IZR by easy. intros X.
  pose proof (factorial_positive h). apply IZR_le in H. specialize (IH ltac:(lra)). nra.
Qed.

Theorem growth_factorial_proof : growth_factorial.
Proof. intros h ?. defined. apply Rle_ge, power_over_factorial; [lia | lra]. Qed.

Theorem paper_count_exceeds_one_proof : paper_count_exceeds_one.
Proof.
  intros h l ? ?. defined. enough (1 <= powerRZ (2 * IZR l) h / factorial h) by lra.
  apply power_over_factorial; [| rewrite <- mult_IZR; apply IZR_le]; lia.
Qed.

Lemma ln_power_over_factorial x h :
  0 < x -> ln (powerRZ x h / factorial h) = IZR h * ln x - ln (factorial h).
Proof. intros. now rewrite ln_quotient, power_as_exp, ln_exp by sign. Qed.

Lemma crude_stirling h : (1 <= h)%Z -> ln (3 / 2) + IZR h * ln (IZR h) < IZR h + ln (factorial h).
Proof.
  revert h. apply induction_from.
  - change (factorial 1) with 1. rewrite ln_1. pose proof (ln_tangent (3 / 2)). lra.
  - intros h H IH. rewrite factorial_next, plus_IZR by lia. rewrite (ln_mult (_ + 1)) by sign.
    enough (IZR h * (ln (IZR h + 1) - ln (IZR h)) <= 1) by lra.
    rewrite <- ln_quotient by sign.
    apply Rle_trans with (IZR h * ((IZR h + 1) / IZR h - 1)); [| right; algebra].
    apply Rmult_le_compat_l; [| apply ln_tangent]; sign.
Qed.

Theorem paper_factorial_step_proof : paper_factorial_step.
Proof.
  intros h ?. defined. pose proof (crude_stirling h ltac:(lia)).
  rewrite ln_mult, ln_power_over_factorial, !(ln_mult 2), ln_exp by sign. lra.
Qed.
