(* Rules of the kernel about derivatives and integrals. *)
From Coquelicot Require Import Coquelicot.
From VCForget Require Import Basics Schemas.

Theorem rule_derivative_of_sum_proof : rule_derivative_of_sum.
Proof.
  intros F slope low high x each. unfold total.
  enough (forall n, (n <= Z.to_nat (high + 1 - low))%nat ->
    is_derive (fun t => first_terms (fun i => F i t) low n) x (first_terms slope low n)) by auto.
  induction n; intros; simpl.
  - apply @is_derive_const.
  - apply @is_derive_plus; [apply IHn | apply each]; lia.
Qed.

Theorem rule_derivative_of_whole_power_proof : rule_derivative_of_whole_power.
Proof.
  intros u n x du slope allowed. destruct n as [| p | p].
  - simpl. rewrite !Rmult_0_l. apply @is_derive_const.
  - replace (Z.pos p - 1)%Z with (Z.of_nat (pred (Pos.to_nat p))) by lia.
    rewrite <- pow_powerRZ, <- positive_nat_Z at 1. rewrite <- INR_IZR_INZ.
    evar_last; [apply (is_derive_pow u), slope | simpl; ring].
  - assert (nonzero : u x <> 0) by (destruct allowed; [easy | lia]).
    evar_last; [apply (is_derive_inv (fun t => u t ^ Pos.to_nat p)) |].
    + apply is_derive_pow, slope.
    + now apply pow_nonzero.
    + replace (Z.neg p - 1)%Z with (Z.neg (Pos.succ p)) by lia.
      change (IZR (Z.neg p)) with (- IZR (Z.pos p)).
      rewrite <- positive_nat_Z, <- INR_IZR_INZ. unfold powerRZ. rewrite Pos2Nat.inj_succ.
      destruct (Pos2Nat.is_succ p) as [k ->]. cbn [pow pred]. field. auto using pow_nonzero.
Qed.

Theorem rule_differentiation_proof : rule_differentiation.
Proof.
  intros f slope x again near. split.
  - apply is_derive_unique, (locally_singleton _ _ near).
  - apply is_derive_ext_loc. revert near. apply filter_imp.
    intros t ?. symmetry. now apply is_derive_unique.
Qed.

Lemma held low high t : low <= t <= high -> Rmax low (Rmin t high) = t.
Proof. intros. rewrite Rmin_left, Rmax_right; lra. Qed.

(* The library's theorem puts the point strictly inside, but asks for more at the ends. *)
Theorem rule_mean_value_proof : rule_mean_value.
Proof.
  intros F slope low high order smooth slopes. set (G := fun t => F (Rmax low (Rmin t high))).
  assert (inside : forall x, low < x < high -> derivable_pt_lim G x (slope x)).
  { intros x [above below]. apply is_derive_Reals, is_derive_ext_loc with F; [| now apply slopes].
    apply (locally_interval _ x low high); try easy.
    simpl. intros. unfold G. rewrite held; lra. }
  destruct (MVT G id low high (fun x P => exist _ _ (inside x P)) (fun x _ => derivable_pt_id x))
    as (x & P & rise); [easy | | |].
  - intros. apply continuity_pt_filterlim, smooth.
  - intros. apply derivable_continuous_pt, derivable_pt_id.
  - exists x. split; [easy |]. rewrite derive_pt_id in rise. simpl in rise.
    unfold G, id in rise. rewrite !held in rise; lra.
Qed.

Lemma integrable (f : R -> R) a b :
  (forall x, continuous (fun t => f (Rmax (Rmin a b) (Rmin t (Rmax a b)))) x) -> ex_RInt f a b.
Proof.
  intros smooth. eapply ex_RInt_ext; [| apply @ex_RInt_continuous; intros; apply smooth].
  intros. simpl. rewrite held; [easy | lra].
Qed.

Theorem rule_integral_split_proof : rule_integral_split.
Proof. intros f a b c ? ?. apply (RInt_Chasles f); now apply integrable. Qed.

Theorem rule_integral_linear_proof : rule_integral_linear.
Proof.
  intros f g c a b F G. apply integrable in F, G. apply is_RInt_unique.
  apply (is_RInt_plus (fun x => c * f x) g); [apply (is_RInt_scal f) |]; now apply @RInt_correct.
Qed.

Lemma holding_is_continuous low high x : continuous (fun t => Rmax low (Rmin t high)) x.
Proof.
  apply continuity_pt_filterlim. intros gap positive. exists gap. split; [easy |].
  intros t [_ near]. revert near. simpl. unfold R_dist, Rmax, Rmin, Rabs.
  repeat destruct Rle_dec; repeat destruct Rcase_abs; lra.
Qed.

Theorem rule_integration_proof : rule_integration.
Proof.
  intros f F slope low high order integrand smooth slopes.
  set (g := fun t => f (Rmax low (Rmin t high))).
  assert (area : forall x, is_derive (fun t => RInt g low t) x (g x)).
  { intros x. apply (is_derive_RInt g _ low); [| apply integrand]. apply filter_forall. intros.
    apply @RInt_correct, @ex_RInt_continuous. intros. apply integrand. }
  destruct (rule_mean_value_proof (fun t => RInt g low t - F t) (fun t => g t - slope t) low high)
    as (x & inside & rise); [easy | | |].
  - intros x. apply @continuous_minus; [| apply smooth].
    apply (continuous_comp _ (fun t => RInt g low t)); [apply holding_is_continuous |].
    apply @ex_derive_continuous. eexists. apply area.
  - intros. apply @is_derive_minus; [apply area | now apply slopes].
  - exists x. split; [easy |]. rewrite RInt_point, (RInt_ext g f) in rise.
    + unfold g, zero in rise. rewrite held in rise by lra. simpl in rise. lra.
    + intros t. rewrite Rmin_left, Rmax_right by lra. intros. unfold g. rewrite held; [easy | lra].
Qed.
