(* Generated from derivations/ and the kernel's axioms by `python -m coq.statements`. Do not edit.
   A proved step reads: hypotheses -> (the claim is defined) /\ claim.
   A refuted step reads: somewhere, hypotheses /\ (all is defined) /\ ~ claim. *)
Require Import Reals.
From VCForget Require Import Meaning.
Open Scope R_scope.

Definition lemma_partial_sum : Prop :=
  forall (F : Z -> R) (n : Z),
  (summable (fun (i : Z) => (F i%Z)%R) 0) ->
  (forall (i : Z), ((F i%Z) >= 0)) ->
  (n >= 0)%Z ->
  ((summable (fun (i : Z) => (F i%Z)%R) 0) /\
   (0 <= ((n - 1) + 1))%Z /\
   (summable (fun (i : Z) => (F i%Z)%R) n)) /\
  ((summable (fun (i : Z) => (F i%Z)%R) n) /\ ((series (fun (i : Z) => (F i%Z)%R) 0) = ((total (fun (i : Z) => (F i%Z)%R) 0 (n - 1)) + (series (fun (i : Z) => (F i%Z)%R) n))) /\ ((total (fun (i : Z) => (F i%Z)%R) 0 (n - 1)) >= 0) /\ ((series (fun (i : Z) => (F i%Z)%R) n) >= 0)).

Definition lemma_finite_series : Prop :=
  forall (n : Z) (F : Z -> R),
  (n >= 0)%Z ->
  (forall (i : Z), ((n <= i)%Z -> ((F i%Z) = 0))) ->
  ((summable (fun (i : Z) => (F i%Z)%R) 0) /\
   (0 <= ((n - 1) + 1))%Z) /\
  ((summable (fun (i : Z) => (F i%Z)%R) 0) /\ ((series (fun (i : Z) => (F i%Z)%R) 0) = (total (fun (i : Z) => (F i%Z)%R) 0 (n - 1)))).

Definition lemma_single_term : Prop :=
  forall (j : Z) (c : R),
  (j >= 0)%Z ->
  ((summable (fun (i : Z) => ((indicator (i = j)%Z) * c)%R) 0)) /\
  ((summable (fun (i : Z) => ((indicator (i = j)%Z) * c)%R) 0) /\ ((series (fun (i : Z) => ((indicator (i = j)%Z) * c)%R) 0) = c)).

Definition lemma_vanishing : Prop :=
  forall (F : Z -> R) (c : R) (x : R),
  (summable (fun (i : Z) => (F i%Z)%R) 0) ->
  (forall (i : Z), ((F i%Z) >= 0)) ->
  (c > 0) ->
  (forall (n : Z), ((n >= 0)%Z -> (x <= (c * (series (fun (i : Z) => (F i%Z)%R) n))))) ->
  (True) /\
  (x <= 0).

Definition lemma_vanishing_exponent : Prop :=
  forall (F : Z -> R) (c : R) (x : R) (y : R),
  (summable (fun (i : Z) => (F i%Z)%R) 0) ->
  (forall (i : Z), ((F i%Z) >= 0)) ->
  (c > 0) ->
  (forall (n : Z), ((n >= 0)%Z -> (x <= (exp (y + (c * (series (fun (i : Z) => (F i%Z)%R) n))))))) ->
  (True) /\
  (x <= (exp y)).

Definition repaired_squares : Prop :=
  forall (a : Z -> R) (V : R) (n : Z) (sigma_ : R) (s : R),
  (summable (fun (i : Z) => ((a i%Z) ^ 2)%R) 0) ->
  ((series (fun (i : Z) => ((a i%Z) ^ 2)%R) 0) <= V) ->
  (V > 0) ->
  (n >= 0)%Z ->
  ((sigma_ = 1) \/ (sigma_ = (-1))) ->
  ((0 <= ((n - 1) + 1))%Z) /\
  (((total (fun (i : Z) => ((a i%Z) ^ 2)%R) 0 (n - 1)) <= V) /\ ((total (fun (i : Z) => (((s * sigma_) * (a i%Z)) ^ 2)%R) 0 (n - 1)) <= ((s ^ 2) * V))).

Definition repaired_taper : Prop :=
  forall (a : Z -> R) (V : R) (n : Z) (c : Z),
  (forall (i : Z), ((a i%Z) >= 0)) ->
  (summable (fun (i : Z) => (a i%Z)%R) 0) ->
  ((series (fun (i : Z) => (a i%Z)%R) 0) = 1) ->
  (summable (fun (i : Z) => ((a i%Z) ^ 2)%R) 0) ->
  ((series (fun (i : Z) => ((a i%Z) ^ 2)%R) 0) <= V) ->
  (V > 0) ->
  (n >= 0)%Z ->
  (c >= 1)%Z ->
  ((0 <= ((n - 1) + 1))%Z /\
   (forall (i : Z), (0 <= i)%Z -> (i <= (n - 1))%Z -> ((IZR (Int_part ((IZR c) * (a i%Z)))) + 1) <> 0) /\
   (IZR c) <> 0) /\
  (((forall (i : Z), (((Int_part ((IZR c) * (a i%Z))) + 1) >= 1)%Z) /\ ((total (fun (i : Z) => (((IZR (Int_part ((IZR c) * (a i%Z)))) + 1) + 1)%R) 0 (n - 1)) <= ((2 * (IZR n)) + (IZR c)))) /\ ((total (fun (i : Z) => (((a i%Z) * (1 + (1 / ((IZR (Int_part ((IZR c) * (a i%Z)))) + 1)))) ^ 2)%R) 0 (n - 1)) <= (V + ((2 + ((IZR n) / (IZR c))) / (IZR c))))).

Definition paper_points : Prop :=
  forall (l : Z),
  (l >= 0)%Z ->
  ((0 <= (l + 1))%Z) /\
  ((2 * (total (fun (i : Z) => 1%R) 0 l)) = ((2 * (IZR l)) + 2)).

Definition paper_normalisation : Prop :=
  forall (alpha_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  ((forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => (powerRZ (1 - alpha_) i)%R) 0) /\
   alpha_ <> 0 /\
   (summable (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) 0)) /\
  (((series (fun (i : Z) => (powerRZ (1 - alpha_) i)%R) 0) = (1 / alpha_)) /\ ((summable (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) 0) /\ ((series (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) 0) = 1))).

Definition weights_tail : Prop :=
  forall (alpha_ : R) (n : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (n >= 0)%Z ->
  ((forall (i : Z), (n <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) n) /\
   ((1 - alpha_) <> 0 \/ (n >= 0)%Z)) /\
  ((summable (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) n) /\ ((series (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) n) = (powerRZ (1 - alpha_) n))).

Definition weights_squares : Prop :=
  forall (alpha_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  ((forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0) /\
   (2 - alpha_) <> 0) /\
  ((summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0) /\ ((series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0) = (alpha_ / (2 - alpha_)))).

Definition weights_cubes : Prop :=
  forall (alpha_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  ((forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 3)%R) 0) /\
   (((alpha_ ^ 2) - (3 * alpha_)) + 3) <> 0) /\
  ((summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 3)%R) 0) /\ ((series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 3)%R) 0) = ((alpha_ ^ 2) / (((alpha_ ^ 2) - (3 * alpha_)) + 3)))).

Definition forgetting_weights : Prop :=
  forall (alpha_ : R) (n : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (n >= 0)%Z ->
  ((forall (i : Z), ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) 0) /\
   (summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0) /\
   (2 - alpha_) <> 0 /\
   (forall (i : Z), (n <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) n) /\
   ((1 - alpha_) <> 0 \/ (n >= 0)%Z) /\
   (forall (i : Z), ((i >= 0)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)))) /\
  ((forall (i : Z), ((alpha_ * (powerRZ (1 - alpha_) i)) >= 0)) /\ (summable (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) 0) /\ ((series (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) 0) = 1) /\ (summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0) /\ ((series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0) <= (alpha_ / (2 - alpha_))) /\ ((alpha_ / (2 - alpha_)) > 0) /\ ((series (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) n) <= (powerRZ (1 - alpha_) n)) /\ (forall (i : Z), ((i >= 0)%Z -> ((alpha_ * (powerRZ (1 - alpha_) i)) <= alpha_)))).

Definition paper_truncation : Prop :=
  exists (alpha_ : R) (l : Z),
  (alpha_ > 0) /\
  (alpha_ < 1) /\
  (l >= 0)%Z /\
  ((forall (i : Z), ((l + 1) <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) (l + 1)) /\
   ((1 - alpha_) <> 0 \/ (l >= 0)%Z)) /\
  ~ ((series (fun (i : Z) => (alpha_ * (powerRZ (1 - alpha_) i))%R) (l + 1)) <= ((2 * alpha_) * (powerRZ (1 - alpha_) l))).

Definition paper_truncation_range : Prop :=
  forall (alpha_ : R) (l : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (l >= 0)%Z ->
  (((1 - alpha_) <> 0 \/ ((l + 1) >= 0)%Z) /\
   ((1 - alpha_) <> 0 \/ (l >= 0)%Z) /\
   ((alpha_ >= (1/3)) -> ((1 - alpha_) <> 0 \/ ((l + 1) >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (l >= 0)%Z))) /\
  ((((powerRZ (1 - alpha_) (l + 1)) <= ((2 * alpha_) * (powerRZ (1 - alpha_) l))) -> (alpha_ >= (1/3))) /\ ((alpha_ >= (1/3)) -> ((powerRZ (1 - alpha_) (l + 1)) <= ((2 * alpha_) * (powerRZ (1 - alpha_) l))))).

Definition drift_lag : Prop :=
  forall (alpha_ : R) (n : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (n >= 0)%Z ->
  ((forall (i : Z), (0 <= i)%Z -> (i <= (n - 1))%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (0 <= ((n - 1) + 1))%Z /\
   alpha_ <> 0 /\
   ((1 - alpha_) <> 0 \/ (n >= 0)%Z)) /\
  ((total (fun (i : Z) => ((IZR i) * (alpha_ * (powerRZ (1 - alpha_) i)))%R) 0 (n - 1)) = (((1 - alpha_) / alpha_) - ((powerRZ (1 - alpha_) n) * ((IZR n) + ((1 - alpha_) / alpha_))))).

Definition weights_average : Prop :=
  forall (Point Member : Type) (alpha_ : R) (errs_ : Member -> Point -> Prop),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  ((forall (omega_ : Z -> Point), (forall (w : Member), (forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\ (summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) * (indicator ((errs_ w) (omega_ i%Z))))%R) 0)))) /\
  (forall (omega_ : Z -> Point), (forall (w : Member), (((series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) * (indicator ((errs_ w) (omega_ i%Z))))%R) 0) >= 0) /\ ((series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) * (indicator ((errs_ w) (omega_ i%Z))))%R) 0) <= 1)))).

Definition repaired_truncation : Prop :=
  forall (Point Member : Type) (alpha_ : R) (l : Z) (errs_ : Member -> Point -> Prop) (w : Member) (omega_ : Z -> Point),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (l >= 0)%Z ->
  ((forall (i : Z), (0 <= i)%Z -> (i <= l)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (0 <= (l + 1))%Z /\
   (forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) * (indicator ((errs_ w) (omega_ i%Z))))%R) 0) /\
   ((1 - alpha_) <> 0 \/ ((l + 1) >= 0)%Z)) /\
  (((total (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) * (indicator ((errs_ w) (omega_ i%Z))))%R) 0 l) <= (series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) * (indicator ((errs_ w) (omega_ i%Z))))%R) 0)) /\ ((series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) * (indicator ((errs_ w) (omega_ i%Z))))%R) 0) <= ((total (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) * (indicator ((errs_ w) (omega_ i%Z))))%R) 0 l) + (powerRZ (1 - alpha_) (l + 1))))).

Definition arrays_pattern : Prop :=
  forall (Point Member : Type) (n : Z) (k : Z -> Z) (errs_ : Member -> Point -> Prop) (w : Member) (A : Z -> Z -> Point) (other_ : Member) (b : Z -> R) (c : Z -> R) (J : Z -> Z),
  (n >= 0)%Z ->
  (forall (i : Z), ((k i%Z) >= 0)%Z) ->
  (forall (i : Z), (forall (j : Z), (((i >= 0)%Z /\ (i <= (n - 1))%Z /\ (j >= 0)%Z /\ (j <= (k i%Z))%Z) -> ((indicator ((errs_ w) ((A i%Z) j%Z))) = (indicator ((errs_ other_) ((A i%Z) j%Z))))))) ->
  ((forall (i : Z), (0 <= i)%Z -> (i <= (n - 1))%Z -> (0 <= ((k i%Z) + 1))%Z /\ ((IZR (k i%Z)) + 1) <> 0) /\
   (0 <= ((n - 1) + 1))%Z) /\
  ((total (fun (i : Z) => (((b i%Z) * ((total (fun (j : Z) => (indicator ((errs_ w) ((A i%Z) j%Z)))%R) 0 (k i%Z)) / ((IZR (k i%Z)) + 1))) - ((c i%Z) * (indicator ((errs_ w) ((A i%Z) (Z.max 0 (Z.min (J i%Z) (k i%Z)))%Z)))))%R) 0 (n - 1)) = (total (fun (i : Z) => (((b i%Z) * ((total (fun (j : Z) => (indicator ((errs_ other_) ((A i%Z) j%Z)))%R) 0 (k i%Z)) / ((IZR (k i%Z)) + 1))) - ((c i%Z) * (indicator ((errs_ other_) ((A i%Z) (Z.max 0 (Z.min (J i%Z) (k i%Z)))%Z)))))%R) 0 (n - 1))).

Definition relative_degenerate : Prop :=
  forall (Point Member : Type) (n : Z) (k : Z -> Z) (a : Z -> R) (errs_ : Member -> Point -> Prop) (w : Member) (A : Z -> Z -> Point) (J : Z -> Z),
  (n >= 0)%Z ->
  (forall (i : Z), ((k i%Z) >= 0)%Z) ->
  (forall (i : Z), ((a i%Z) >= 0)) ->
  ((forall (i : Z), (0 <= i)%Z -> (i <= (n - 1))%Z -> (0 <= ((k i%Z) + 1))%Z /\ ((IZR (k i%Z)) + 1) <> 0) /\
   (0 <= ((n - 1) + 1))%Z) /\
  ((((total (fun (i : Z) => (((a i%Z) ^ 2) * ((total (fun (j : Z) => (indicator ((errs_ w) ((A i%Z) j%Z)))%R) 0 (k i%Z)) / ((IZR (k i%Z)) + 1)))%R) 0 (n - 1)) >= 0) /\ (((total (fun (i : Z) => (((a i%Z) ^ 2) * ((total (fun (j : Z) => (indicator ((errs_ w) ((A i%Z) j%Z)))%R) 0 (k i%Z)) / ((IZR (k i%Z)) + 1)))%R) 0 (n - 1)) > 0) \/ ((total (fun (i : Z) => (((a i%Z) * ((total (fun (j : Z) => (indicator ((errs_ w) ((A i%Z) j%Z)))%R) 0 (k i%Z)) / ((IZR (k i%Z)) + 1))) - ((a i%Z) * (indicator ((errs_ w) ((A i%Z) (Z.max 0 (Z.min (J i%Z) (k i%Z)))%Z)))))%R) 0 (n - 1)) <= 0))) /\ ((total (fun (i : Z) => ((((a i%Z) ^ 2) * ((total (fun (j : Z) => (indicator ((errs_ w) ((A i%Z) j%Z)))%R) 0 (k i%Z)) / ((IZR (k i%Z)) + 1))) - (0 * (indicator ((errs_ w) ((A i%Z) (Z.max 0 (Z.min (J i%Z) (k i%Z)))%Z)))))%R) 0 (n - 1)) = (total (fun (i : Z) => (((a i%Z) ^ 2) * ((total (fun (j : Z) => (indicator ((errs_ w) ((A i%Z) j%Z)))%R) 0 (k i%Z)) / ((IZR (k i%Z)) + 1)))%R) 0 (n - 1)))).

Definition lemma_convexity : Prop :=
  forall (c : R) (x : R) (y : R),
  (c >= 0) ->
  (c <= 1) ->
  (True) /\
  ((exp (((1 - c) * x) + (c * y))) <= (((1 - c) * (exp x)) + (c * (exp y)))).

Definition hoeffding_two_points : Prop :=
  forall (p : R) (s : R),
  (p >= 0) ->
  (p <= 1) ->
  (8 <> 0) /\
  (((1 - p) + (p * (exp s))) <= (exp ((p * s) + ((s ^ 2) / 8)))).

Definition hoeffding_chord : Prop :=
  forall (low_ : R) (m : R) (high_ : R) (s : R),
  (low_ <= m) ->
  (m <= high_) ->
  (low_ < high_) ->
  ((high_ - low_) <> 0 /\
   8 <> 0) /\
  ((((1 - ((high_ - m) / (high_ - low_))) * (exp (s * (m - high_)))) + (((high_ - m) / (high_ - low_)) * (exp (s * (m - low_))))) <= (exp (((s ^ 2) * ((high_ - low_) ^ 2)) / 8))).

Definition hoeffding_quadratic : Prop :=
  forall (x : R),
  (x >= 0) ->
  (2 <> 0) /\
  ((exp (- x)) <= ((1 - x) + ((x ^ 2) / 2))).

Definition chernoff_optimum : Prop :=
  forall (V : R) (kappa_ : R) (s : R),
  (V > 0) ->
  (V <> 0 /\
   8 <> 0) /\
  ((((((((4 * kappa_) / V) ^ 2) * V) / 8) - (((4 * kappa_) / V) * kappa_)) = (- ((2 * (kappa_ ^ 2)) / V))) /\ ((- ((2 * (kappa_ ^ 2)) / V)) <= ((((s ^ 2) * V) / 8) - (s * kappa_)))).

Definition chernoff_relative_optimum : Prop :=
  forall (V : R) (p : R) (kappa_ : R) (s : R),
  (V > 0) ->
  (p > 0) ->
  (0 <= p /\
   (V * (sqrt p)) <> 0 /\
   2 <> 0 /\
   (2 * V) <> 0) /\
  ((((((((kappa_ / (V * (sqrt p))) ^ 2) * V) * p) / 2) - ((kappa_ / (V * (sqrt p))) * (kappa_ * (sqrt p)))) = (- ((kappa_ ^ 2) / (2 * V)))) /\ ((- ((kappa_ ^ 2) / (2 * V))) <= (((((s ^ 2) * V) * p) / 2) - (s * (kappa_ * (sqrt p)))))).

Definition paper_exponent : Prop :=
  forall (alpha_ : R) (kappa_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (alpha_ <> 0) /\
  ((- (((4 * (2 - alpha_)) / alpha_) * (kappa_ ^ 2))) = (2 * (- (((2 * (kappa_ ^ 2)) * (2 - alpha_)) / alpha_)))).

Definition paper_relative_exponent : Prop :=
  forall (alpha_ : R) (kappa_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (alpha_ <> 0 /\
   (2 * alpha_) <> 0) /\
  ((- (((2 - alpha_) / alpha_) * (kappa_ ^ 2))) = (2 * (- (((kappa_ ^ 2) * (2 - alpha_)) / (2 * alpha_))))).

Definition relative_majorant : Prop :=
  forall (ell_ : R) (theta_ : R) (q : R) (d : R),
  (ell_ >= 1) ->
  (theta_ > 0) ->
  (q >= 0) ->
  ((q > 0) \/ (d <= 0)) ->
  (2 <> 0 /\
   ((Rabs q) + (indicator (q = 0))) <> 0 /\
   0 <= ((2 * ell_) / ((Rabs q) + (indicator (q = 0))))) /\
  (((1 - ell_) + ((theta_ * d) - (((theta_ ^ 2) * q) / 2))) <= (exp (((sqrt ((2 * ell_) / ((Rabs q) + (indicator (q = 0))))) * d) - (((((sqrt ((2 * ell_) / ((Rabs q) + (indicator (q = 0))))) ^ 2) * q) / 2) + ell_)))).

Definition lemma_bernoulli : Prop :=
  forall (x : R) (n : Z),
  (x > 0) ->
  (n >= 0)%Z ->
  ((x <> 0 \/ (n >= 0)%Z) /\
   ((x + 1) <> 0 \/ ((n + 1) >= 0)%Z)) /\
  ((((x + (IZR n)) + 1) * (powerRZ x n)) <= (powerRZ (x + 1) (n + 1))).

Definition growth_factorial : Prop :=
  forall (h : Z),
  (h >= 0)%Z ->
  ((((IZR h) + 1) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0) /\
  (((powerRZ ((IZR h) + 1) h) / (factorial h)) >= 1).

Definition paper_factorial_step : Prop :=
  forall (h : Z),
  (h >= 1)%Z ->
  (((2 * (IZR h)) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0 /\
   0 < ((3/2) * ((powerRZ (2 * (IZR h)) h) / (factorial h))) /\
   0 < (2 * (exp 1))) /\
  ((ln ((3/2) * ((powerRZ (2 * (IZR h)) h) / (factorial h)))) < ((IZR h) * (ln (2 * (exp 1))))).

Definition paper_count_exceeds_one : Prop :=
  forall (h : Z) (l : Z),
  (h >= 1)%Z ->
  (l >= h)%Z ->
  (((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0) /\
  (((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) > 1).

Definition lemma_pascal_induction : Prop :=
  forall (holds_ : Z -> Z -> Prop) (n : Z) (j : Z),
  (forall (j : Z), ((j >= 0)%Z -> ((holds_ 0%Z) j%Z))) ->
  (forall (n : Z), ((n >= 0)%Z -> ((holds_ n%Z) 0%Z))) ->
  (forall (n : Z), (forall (j : Z), (((n >= 0)%Z /\ (j >= 0)%Z /\ ((holds_ n%Z) j%Z) /\ ((holds_ n%Z) (j + 1)%Z)) -> ((holds_ (n + 1)%Z) (j + 1)%Z)))) ->
  (n >= 0)%Z ->
  (j >= 0)%Z ->
  (True) /\
  ((holds_ n%Z) j%Z).

Definition sauer_first_column : Prop :=
  forall (n : Z),
  (n >= 0)%Z ->
  ((forall (j : Z), (0 <= j)%Z -> (j <= 0)%Z -> (n >= 0)%Z) /\
   (0 <= (0 + 1))%Z) /\
  ((total (fun (j : Z) => (binomial n j)%R) 0 0) = 1).

Definition sauer_first_row : Prop :=
  forall (h : Z),
  (h >= 0)%Z ->
  ((forall (j : Z), (0 <= j)%Z -> (j <= h)%Z -> (0 >= 0)%Z) /\
   (0 <= (h + 1))%Z) /\
  ((total (fun (j : Z) => (binomial 0 j)%R) 0 h) = 1).

Definition sauer_pascal : Prop :=
  forall (n : Z) (h : Z),
  (n >= 0)%Z ->
  (h >= 0)%Z ->
  ((forall (j : Z), (0 <= j)%Z -> (j <= (h + 1))%Z -> ((n + 1) >= 0)%Z) /\
   (0 <= ((h + 1) + 1))%Z /\
   (forall (j : Z), (0 <= j)%Z -> (j <= (h + 1))%Z -> (n >= 0)%Z) /\
   (forall (j : Z), (0 <= j)%Z -> (j <= h)%Z -> (n >= 0)%Z) /\
   (0 <= (h + 1))%Z) /\
  ((total (fun (j : Z) => (binomial (n + 1) j)%R) 0 (h + 1)) = ((total (fun (j : Z) => (binomial n j)%R) 0 (h + 1)) + (total (fun (j : Z) => (binomial n j)%R) 0 h))).

Definition sauer_step : Prop :=
  forall (x : R) (h : Z),
  (x > 0) ->
  (h >= 0)%Z ->
  ((x <> 0 \/ ((h + 1) >= 0)%Z) /\
   ((h + 1) >= 0)%Z /\
   (factorial (h + 1)) <> 0 /\
   (x <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0 /\
   ((x + 1) <> 0 \/ ((h + 1) >= 0)%Z)) /\
  ((((powerRZ x (h + 1)) / (factorial (h + 1))) + ((powerRZ x h) / (factorial h))) <= ((powerRZ (x + 1) (h + 1)) / (factorial (h + 1)))).

Definition growth_sauer : Prop :=
  forall (n : Z) (h : Z),
  (n >= 0)%Z ->
  (h >= 0)%Z ->
  ((forall (j : Z), (0 <= j)%Z -> (j <= h)%Z -> (n >= 0)%Z) /\
   (0 <= (h + 1))%Z /\
   ((((IZR n) + (IZR h)) + 1) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0) /\
  ((total (fun (j : Z) => (binomial n j)%R) 0 h) <= ((powerRZ (((IZR n) + (IZR h)) + 1) h) / (factorial h))).

Definition sauer_all_subsets : Prop :=
  forall (n : Z) (h : Z),
  (n >= 0)%Z ->
  (h >= 0)%Z ->
  ((forall (j : Z), (0 <= j)%Z -> (j <= h)%Z -> (n >= 0)%Z) /\
   (0 <= (h + 1))%Z /\
   (2 <> 0 \/ (n >= 0)%Z)) /\
  ((total (fun (j : Z) => (binomial n j)%R) 0 h) <= (powerRZ 2 n)).

Definition sauer_diagonal : Prop :=
  forall (h : Z),
  (h >= 4)%Z ->
  ((2 <> 0 \/ ((h + 2) >= 0)%Z) /\
   (h >= 0)%Z /\
   (((IZR h) + 2) <> 0 \/ (h >= 0)%Z)) /\
  (((powerRZ 2 (h + 2)) * (factorial h)) <= ((3/2) * (powerRZ ((IZR h) + 2) h))).

Definition paper_sauer : Prop :=
  exists (h : Z) (n : Z),
  (h >= 0)%Z /\
  (n > h)%Z /\
  ((forall (j : Z), (0 <= j)%Z -> (j <= h)%Z -> (n >= 0)%Z) /\
   (0 <= (h + 1))%Z /\
   ((IZR n) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0) /\
  ~ ((total (fun (j : Z) => (binomial n j)%R) 0 h) <= ((3/2) * ((powerRZ (IZR n) h) / (factorial h)))).

Definition repaired_sauer : Prop :=
  forall (h : Z) (n : Z),
  (h >= 0)%Z ->
  (n >= (h + 2))%Z ->
  ((forall (j : Z), (0 <= j)%Z -> (j <= h)%Z -> (n >= 0)%Z) /\
   (0 <= (h + 1))%Z /\
   ((IZR n) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0) /\
  ((total (fun (j : Z) => (binomial n j)%R) 0 h) <= ((3/2) * ((powerRZ (IZR n) h) / (factorial h)))).

Definition paper_count_of_2l : Prop :=
  forall (h : Z) (l : Z),
  (h >= 0)%Z ->
  ((2 * l) >= (h + 2))%Z ->
  ((forall (j : Z), (0 <= j)%Z -> (j <= h)%Z -> ((2 * l) >= 0)%Z) /\
   (0 <= (h + 1))%Z /\
   ((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0) /\
  ((total (fun (j : Z) => (binomial (2 * l) j)%R) 0 h) <= ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))).

Definition paper_threshold : Prop :=
  exists (v : R) (kappa_ : R),
  (v > 0) /\
  (kappa_ > 0) /\
  (0 <= 2 /\
   (sqrt 2) <> 0 /\
   0 <= (2 * v) /\
   (sqrt (2 * v)) <> 0 /\
   0 <= v /\
   (sqrt v) <> 0) /\
  ~ (((kappa_ / (sqrt 2)) / (sqrt (2 * v))) = (kappa_ / (sqrt v))).

Definition repaired_threshold : Prop :=
  forall (v : R) (kappa_ : R),
  (v > 0) ->
  (kappa_ > 0) ->
  (0 <= 2 /\
   0 <= (2 * v) /\
   (sqrt (2 * v)) <> 0 /\
   0 <= v /\
   (sqrt v) <> 0) /\
  ((((sqrt 2) * kappa_) / (sqrt (2 * v))) = (kappa_ / (sqrt v))).

Definition paper_kappa_prime : Prop :=
  forall (alpha_ : R) (l : Z) (kappa_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (l >= 0)%Z ->
  (kappa_ > 0) ->
  (0 <= 2 /\
   (sqrt 2) <> 0 /\
   ((1 - alpha_) <> 0 \/ (l >= 0)%Z) /\
   (kappa_ / (sqrt 2)) <> 0) /\
  ((((kappa_ / (sqrt 2)) - (2 * ((2 * alpha_) * (powerRZ (1 - alpha_) l)))) * (kappa_ / (kappa_ / (sqrt 2)))) = (kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l)))).

Definition repaired_kappa_prime : Prop :=
  forall (alpha_ : R) (l : Z) (kappa_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (l >= 0)%Z ->
  (kappa_ > 0) ->
  (0 <= 2 /\
   ((1 - alpha_) <> 0 \/ ((l + 1) >= 0)%Z) /\
   ((sqrt 2) * kappa_) <> 0) /\
  (((((sqrt 2) * kappa_) - (2 * (powerRZ (1 - alpha_) (l + 1)))) * (kappa_ / ((sqrt 2) * kappa_))) = (kappa_ - ((sqrt 2) * (powerRZ (1 - alpha_) (l + 1))))).

Definition paper_any_constant : Prop :=
  forall (c : R) (delta_ : R) (C : R) (x : R),
  (c > 0) ->
  (delta_ > 0) ->
  (C >= delta_) ->
  ((((C * (exp (- (c * (x ^ 2))))) = delta_) -> 0 < C /\ 0 < delta_ /\ c <> 0 /\ 0 <= (((ln C) - (ln delta_)) / c)) /\
   0 < C /\
   0 < delta_ /\
   c <> 0 /\
   0 <= (((ln C) - (ln delta_)) / c)) /\
  ((((C * (exp (- (c * (x ^ 2))))) = delta_) -> ((Rabs x) = (sqrt (((ln C) - (ln delta_)) / c)))) /\ (((Rabs x) = (sqrt (((ln C) - (ln delta_)) / c))) -> ((C * (exp (- (c * (x ^ 2))))) = delta_))).

Definition paper_kappa : Prop :=
  forall (alpha_ : R) (delta_ : R) (h : Z) (l : Z) (kappa_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (delta_ > 0) ->
  (delta_ < 1) ->
  (h >= 1)%Z ->
  (l >= 1)%Z ->
  (((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) > delta_) ->
  (((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0 /\
   alpha_ <> 0 /\
   0 <= 2 /\
   ((1 - alpha_) <> 0 \/ (l >= 0)%Z) /\
   ((((((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) * (exp (- (((4 * (2 - alpha_)) / alpha_) * ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) ^ 2))))) = delta_) /\ ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) > 0)) -> ((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\ (h >= 0)%Z /\ (factorial h) <> 0 /\ 0 < ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) /\ 0 < delta_ /\ (4 * (2 - alpha_)) <> 0 /\ 0 <= ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_))) /\ 0 <= 2 /\ ((1 - alpha_) <> 0 \/ (l >= 0)%Z)) /\
   0 < ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) /\
   0 < delta_ /\
   (4 * (2 - alpha_)) <> 0 /\
   0 <= ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_))) /\
   ((kappa_ = ((sqrt ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_)))) + (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l)))) -> ((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\ (h >= 0)%Z /\ (factorial h) <> 0 /\ alpha_ <> 0 /\ 0 <= 2 /\ ((1 - alpha_) <> 0 \/ (l >= 0)%Z))) /\
  (((((((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) * (exp (- (((4 * (2 - alpha_)) / alpha_) * ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) ^ 2))))) = delta_) /\ ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) > 0)) -> (kappa_ = ((sqrt ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_)))) + (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))))) /\ ((kappa_ = ((sqrt ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_)))) + (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l)))) -> (((((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) * (exp (- (((4 * (2 - alpha_)) / alpha_) * ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) ^ 2))))) = delta_) /\ ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) > 0)))).

Definition paper_real_root : Prop :=
  forall (alpha_ : R) (delta_ : R) (h : Z) (l : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (delta_ > 0) ->
  (delta_ < 1) ->
  (h >= 1)%Z ->
  (l >= 1)%Z ->
  ((forall (kappa_ : R), ((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\ (h >= 0)%Z /\ (factorial h) <> 0 /\ alpha_ <> 0 /\ 0 <= 2 /\ ((1 - alpha_) <> 0 \/ (l >= 0)%Z)) /\
   ((exists (kappa_ : R), ((((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) * (exp (- (((4 * (2 - alpha_)) / alpha_) * ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) ^ 2))))) = delta_)) -> ((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\ (h >= 0)%Z /\ (factorial h) <> 0) /\
   ((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0 /\
   ((((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) >= delta_) -> (forall (kappa_ : R), ((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\ (h >= 0)%Z /\ (factorial h) <> 0 /\ alpha_ <> 0 /\ 0 <= 2 /\ ((1 - alpha_) <> 0 \/ (l >= 0)%Z)))) /\
  (((exists (kappa_ : R), ((((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) * (exp (- (((4 * (2 - alpha_)) / alpha_) * ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) ^ 2))))) = delta_)) -> (((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) >= delta_)) /\ ((((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) >= delta_) -> (exists (kappa_ : R), ((((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) * (exp (- (((4 * (2 - alpha_)) / alpha_) * ((kappa_ - (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) ^ 2))))) = delta_)))).

Definition paper_positive_root : Prop :=
  exists (alpha_ : R) (delta_ : R) (h : Z) (l : Z),
  (alpha_ > 0) /\
  (alpha_ < 1) /\
  (delta_ > 0) /\
  (delta_ < 1) /\
  (h >= 1)%Z /\
  (l >= h)%Z /\
  (((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0 /\
   0 < ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) /\
   0 < delta_ /\
   (4 * (2 - alpha_)) <> 0 /\
   0 <= ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_))) /\
   0 <= 2 /\
   ((1 - alpha_) <> 0 \/ (l >= 0)%Z)) /\
  ~ (((- (sqrt ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_))))) + (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) l))) <= 0).

Definition paper_eq7_algebra : Prop :=
  forall (alpha_ : R) (delta_ : R) (h : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (delta_ > 0) ->
  (delta_ < 1) ->
  (h >= 1)%Z ->
  (((2 * (IZR h)) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0 /\
   0 < ((3/2) * ((powerRZ (2 * (IZR h)) h) / (factorial h))) /\
   0 < delta_ /\
   (4 * (2 - alpha_)) <> 0 /\
   0 <= ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR h)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_))) /\
   0 <= 2 /\
   ((1 - alpha_) <> 0 \/ (h >= 0)%Z) /\
   0 < (2 * (exp 1)) /\
   0 <= (((((IZR h) * (ln (2 * (exp 1)))) - (ln delta_)) / (4 * (2 - alpha_))) * alpha_)) /\
  (((sqrt ((alpha_ * ((ln ((3/2) * ((powerRZ (2 * (IZR h)) h) / (factorial h)))) - (ln delta_))) / (4 * (2 - alpha_)))) + (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) h))) < ((sqrt (((((IZR h) * (ln (2 * (exp 1)))) - (ln delta_)) / (4 * (2 - alpha_))) * alpha_)) + (((4 * (sqrt 2)) * alpha_) * (powerRZ (1 - alpha_) h)))).

Definition paper_inversion : Prop :=
  forall (B : R) (R_emp_ : R) (R_ : R),
  (B > 0) ->
  (R_emp_ >= 0) ->
  (R_ >= 0) ->
  (0 <= (B * R_) /\
   (((R_ - R_emp_) <= (sqrt (B * R_))) -> 0 <= B /\ 0 <= (B + (4 * R_emp_)) /\ 2 <> 0) /\
   0 <= B /\
   0 <= (B + (4 * R_emp_)) /\
   2 <> 0 /\
   ((R_ <= (((((sqrt B) * (sqrt (B + (4 * R_emp_)))) / 2) + (B / 2)) + R_emp_)) -> 0 <= (B * R_))) /\
  ((((R_ - R_emp_) <= (sqrt (B * R_))) -> (R_ <= (((((sqrt B) * (sqrt (B + (4 * R_emp_)))) / 2) + (B / 2)) + R_emp_))) /\ ((R_ <= (((((sqrt B) * (sqrt (B + (4 * R_emp_)))) / 2) + (B / 2)) + R_emp_)) -> ((R_ - R_emp_) <= (sqrt (B * R_))))).

Definition paper_eq8_algebra : Prop :=
  exists (alpha_ : R) (delta_ : R) (h : Z) (R_emp_ : R),
  (alpha_ > 0) /\
  (alpha_ < 1) /\
  (delta_ > 0) /\
  (delta_ < 1) /\
  (h >= 1)%Z /\
  (R_emp_ >= 0) /\
  (0 < (2 * (exp 1)) /\
   0 < delta_ /\
   (2 - alpha_) <> 0 /\
   0 <= ((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_)) /\
   0 <= (((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_)) + (4 * R_emp_)) /\
   2 <> 0 /\
   (2 * (2 - alpha_)) <> 0 /\
   (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_)) <> 0 /\
   0 <= (1 + (((4 * (2 - alpha_)) / (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) * R_emp_))) /\
  ~ ((((((sqrt ((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_))) * (sqrt (((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_)) + (4 * R_emp_)))) / 2) + (((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_)) / 2)) + R_emp_) = (R_emp_ + ((((((IZR h) * (ln (2 * (exp 1)))) - (ln delta_)) / (2 * (2 - alpha_))) * alpha_) * (1 + (sqrt (1 + (((4 * (2 - alpha_)) / (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) * R_emp_))))))).

Definition paper_eq8_restored : Prop :=
  forall (alpha_ : R) (delta_ : R) (h : Z) (R_emp_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (delta_ > 0) ->
  (delta_ < 1) ->
  (h >= 1)%Z ->
  (R_emp_ >= 0) ->
  (0 < (2 * (exp 1)) /\
   0 < delta_ /\
   (2 - alpha_) <> 0 /\
   0 <= ((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_)) /\
   0 <= (((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_)) + (4 * R_emp_)) /\
   2 <> 0 /\
   (2 * (2 - alpha_)) <> 0 /\
   (alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) <> 0 /\
   0 <= (1 + (((4 * (2 - alpha_)) / (alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_)))) * R_emp_))) /\
  ((((((sqrt ((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_))) * (sqrt (((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_)) + (4 * R_emp_)))) / 2) + (((alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_))) / (2 - alpha_)) / 2)) + R_emp_) = (R_emp_ + ((((((IZR h) * (ln (2 * (exp 1)))) - (ln delta_)) / (2 * (2 - alpha_))) * alpha_) * (1 + (sqrt (1 + (((4 * (2 - alpha_)) / (alpha_ * (((IZR h) * (ln (2 * (exp 1)))) - (ln delta_)))) * R_emp_))))))).

Definition lyapunov_weights : Prop :=
  forall (alpha_ : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  ((forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z)) /\
   (summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 3)%R) 0) /\
   (summable (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0) /\
   0 <= (series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0) /\
   ((sqrt (series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0)) ^ 3) <> 0 /\
   ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2) <> 0 /\
   0 <= ((alpha_ * ((2 - alpha_) ^ 3)) / ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2))) /\
  (((series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 3)%R) 0) / ((sqrt (series (fun (i : Z) => ((alpha_ * (powerRZ (1 - alpha_) i)) ^ 2)%R) 0)) ^ 3)) = (sqrt ((alpha_ * ((2 - alpha_) ^ 3)) / ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2)))).

Definition lyapunov_bound : Prop :=
  forall (alpha_ : R),
  (alpha_ > 0) ->
  (alpha_ <= (1/5)) ->
  (((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2) <> 0 /\
   0 <= ((alpha_ * ((2 - alpha_) ^ 3)) / ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2)) /\
   0 <= alpha_) /\
  (((sqrt ((alpha_ * ((2 - alpha_) ^ 3)) / ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2))) >= 0) /\ ((sqrt ((alpha_ * ((2 - alpha_) ^ 3)) / ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2))) <= (sqrt alpha_))).

Definition lyapunov_limit : Prop :=
  forall (epsilon_ : R),
  (epsilon_ > 0) ->
  ((forall (alpha_0_ : R), (forall (alpha_ : R), (((alpha_ > 0) /\ (alpha_ < 1) /\ (alpha_ < alpha_0_)) -> ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2) <> 0 /\ 0 <= ((alpha_ * ((2 - alpha_) ^ 3)) / ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2)))))) /\
  (exists (alpha_0_ : R), ((alpha_0_ > 0) /\ (forall (alpha_ : R), (((alpha_ > 0) /\ (alpha_ < 1) /\ (alpha_ < alpha_0_)) -> ((Rabs ((sqrt ((alpha_ * ((2 - alpha_) ^ 3)) / ((((alpha_ ^ 2) - (3 * alpha_)) + 3) ^ 2))) - 0)) < epsilon_))))).

Definition finite_unseen : Prop :=
  forall (alpha_ : R) (T : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (T >= 1)%Z ->
  (((1 - alpha_) <> 0 \/ (T >= 0)%Z)) /\
  (((powerRZ (1 - alpha_) T) > 0) /\ ((powerRZ (1 - alpha_) T) < 1)).

Definition finite_power1 : Prop :=
  forall (alpha_ : R) (T : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (T >= 1)%Z ->
  ((forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\ (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
   (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) 0)) /\
  ((summable (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) 0) /\ ((series (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) 0) = 1)).

Definition finite_power2 : Prop :=
  forall (alpha_ : R) (T : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (T >= 1)%Z ->
  ((forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\ (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
   (summable (fun (i : Z) => (((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))) ^ 2)%R) 0) /\
   (2 - alpha_) <> 0 /\
   ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\
   (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
  ((summable (fun (i : Z) => (((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))) ^ 2)%R) 0) /\ ((series (fun (i : Z) => (((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))) ^ 2)%R) 0) = (((alpha_ / (2 - alpha_)) * (1 + (powerRZ (1 - alpha_) T))) / (1 - (powerRZ (1 - alpha_) T))))).

Definition finite_tail : Prop :=
  forall (alpha_ : R) (T : Z) (n : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (T >= 1)%Z ->
  (n >= 0)%Z ->
  ((forall (i : Z), (n <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\ (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
   (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) n) /\
   ((1 - alpha_) <> 0 \/ (n >= 0)%Z) /\
   ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\
   (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
  ((summable (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) n) /\ ((series (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) n) <= ((Rmax 0 ((powerRZ (1 - alpha_) n) - (powerRZ (1 - alpha_) T))) / (1 - (powerRZ (1 - alpha_) T))))).

Definition finite_weights : Prop :=
  forall (alpha_ : R) (T : Z) (n : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (T >= 1)%Z ->
  (n >= 0)%Z ->
  ((forall (i : Z), ((1 - alpha_) <> 0 \/ (i >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\ (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
   (forall (i : Z), (0 <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\ (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
   (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) 0) /\
   (summable (fun (i : Z) => (((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))) ^ 2)%R) 0) /\
   (2 - alpha_) <> 0 /\
   ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\
   (1 - (powerRZ (1 - alpha_) T)) <> 0 /\
   (forall (i : Z), (n <= i)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\ (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
   (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) n) /\
   ((1 - alpha_) <> 0 \/ (n >= 0)%Z) /\
   (forall (i : Z), ((i >= 0)%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\ (1 - (powerRZ (1 - alpha_) T)) <> 0))) /\
  ((forall (i : Z), (((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))) >= 0)) /\ (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) 0) /\ ((series (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) 0) = 1) /\ (summable (fun (i : Z) => (((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))) ^ 2)%R) 0) /\ ((series (fun (i : Z) => (((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))) ^ 2)%R) 0) <= (((alpha_ / (2 - alpha_)) * (1 + (powerRZ (1 - alpha_) T))) / (1 - (powerRZ (1 - alpha_) T)))) /\ ((((alpha_ / (2 - alpha_)) * (1 + (powerRZ (1 - alpha_) T))) / (1 - (powerRZ (1 - alpha_) T))) > 0) /\ ((series (fun (i : Z) => ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T)))))%R) n) <= ((Rmax 0 ((powerRZ (1 - alpha_) n) - (powerRZ (1 - alpha_) T))) / (1 - (powerRZ (1 - alpha_) T)))) /\ (forall (i : Z), ((i >= 0)%Z -> (((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))) <= (alpha_ / (1 - (powerRZ (1 - alpha_) T))))))).

Definition drift_finite_lag : Prop :=
  forall (alpha_ : R) (T : Z) (n : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (T >= 1)%Z ->
  (n >= 0)%Z ->
  ((forall (i : Z), (0 <= i)%Z -> (i <= (n - 1))%Z -> ((1 - alpha_) <> 0 \/ (i >= 0)%Z) /\ ((1 - alpha_) <> 0 \/ (T >= 0)%Z) /\ (1 - (powerRZ (1 - alpha_) T)) <> 0) /\
   (0 <= ((n - 1) + 1))%Z /\
   alpha_ <> 0) /\
  ((total (fun (i : Z) => ((IZR i) * ((indicator (i < T)%Z) * ((alpha_ * (powerRZ (1 - alpha_) i)) * (1 / (1 - (powerRZ (1 - alpha_) T))))))%R) 0 (n - 1)) <= (Rmin ((1 - alpha_) / alpha_) ((IZR T) - 1))).

Definition weights_any_finite : Prop :=
  forall (T : Z) (Z_ : R) (u : Z -> R) (V : R),
  (T >= 1)%Z ->
  (Z_ > 0) ->
  ((total (fun (i : Z) => (Rabs (u i%Z))%R) 0 (T - 1)) = Z_) ->
  ((total (fun (i : Z) => ((u i%Z) ^ 2)%R) 0 (T - 1)) <= (V * (Z_ ^ 2))) ->
  (V > 0) ->
  ((forall (i : Z), Z_ <> 0) /\
   (forall (i : Z), (0 <= i)%Z -> Z_ <> 0) /\
   (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_))%R) 0) /\
   (summable (fun (i : Z) => (((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_)) ^ 2)%R) 0) /\
   (forall (i : Z), (T <= i)%Z -> Z_ <> 0) /\
   (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_))%R) T)) /\
  ((forall (i : Z), (((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_)) >= 0)) /\ (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_))%R) 0) /\ ((series (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_))%R) 0) = 1) /\ (summable (fun (i : Z) => (((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_)) ^ 2)%R) 0) /\ ((series (fun (i : Z) => (((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_)) ^ 2)%R) 0) <= V) /\ (V > 0) /\ ((series (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs (u i%Z)) / Z_))%R) T) <= 0)).

Definition weights_window : Prop :=
  forall (T : Z),
  (T >= 1)%Z ->
  ((forall (i : Z), (IZR T) <> 0) /\
   (forall (i : Z), (0 <= i)%Z -> (IZR T) <> 0) /\
   (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs 1) / (IZR T)))%R) 0) /\
   (summable (fun (i : Z) => (((indicator (i < T)%Z) * ((Rabs 1) / (IZR T))) ^ 2)%R) 0) /\
   (IZR T) <> 0 /\
   (forall (i : Z), (T <= i)%Z -> (IZR T) <> 0) /\
   (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs 1) / (IZR T)))%R) T)) /\
  ((forall (i : Z), (((indicator (i < T)%Z) * ((Rabs 1) / (IZR T))) >= 0)) /\ (summable (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs 1) / (IZR T)))%R) 0) /\ ((series (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs 1) / (IZR T)))%R) 0) = 1) /\ (summable (fun (i : Z) => (((indicator (i < T)%Z) * ((Rabs 1) / (IZR T))) ^ 2)%R) 0) /\ ((series (fun (i : Z) => (((indicator (i < T)%Z) * ((Rabs 1) / (IZR T))) ^ 2)%R) 0) <= (1 / (IZR T))) /\ ((1 / (IZR T)) > 0) /\ ((series (fun (i : Z) => ((indicator (i < T)%Z) * ((Rabs 1) / (IZR T)))%R) T) <= 0)).

Definition repaired_best_rate : Prop :=
  forall (alpha_ : R) (Delta_ : R) (A : R),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (Delta_ > 0) ->
  ((Delta_ ^ 2) < A) ->
  (power_defined Delta_ (2/3) /\
   power_defined A (1/3) /\
   (power A (1/3)) <> 0 /\
   (((power Delta_ (2/3)) / (power A (1/3))) + 1) <> 0 /\
   (2 - ((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1))) <> 0 /\
   0 <= (A * (((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1)) / (2 - ((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1))))) /\
   ((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1)) <> 0 /\
   (2 - alpha_) <> 0 /\
   0 <= (A * (alpha_ / (2 - alpha_))) /\
   alpha_ <> 0) /\
  ((((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1)) > 0) /\ (((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1)) < 1) /\ (((sqrt (A * (((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1)) / (2 - ((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1)))))) + (Delta_ * ((1 - ((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1))) / ((2 * ((power Delta_ (2/3)) / (power A (1/3)))) / (((power Delta_ (2/3)) / (power A (1/3))) + 1))))) <= ((sqrt (A * (alpha_ / (2 - alpha_)))) + (Delta_ * ((1 - alpha_) / alpha_))))).

Definition stable_power : Prop :=
  forall (alpha_ : R) (n : Z),
  (alpha_ > 0) ->
  (alpha_ < 1) ->
  (((1 - alpha_) <> 0 \/ (n >= 0)%Z) /\
   0 < (1 - alpha_)) /\
  ((powerRZ (1 - alpha_) n) = (exp ((IZR n) * (ln (1 - alpha_))))).

Definition stable_log_power : Prop :=
  forall (x : R) (h : Z),
  (x > 0) ->
  (h >= 1)%Z ->
  ((x <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0 /\
   0 < ((powerRZ x h) / (factorial h)) /\
   (IZR h) <> 0 /\
   0 < (x / (IZR h)) /\
   0 < ((2 * PI) * (IZR h)) /\
   2 <> 0 /\
   0 < (factorial h) /\
   0 < (IZR h)) /\
  ((ln ((powerRZ x h) / (factorial h))) = (((IZR h) * (1 + (ln (x / (IZR h))))) - (((ln ((2 * PI) * (IZR h))) / 2) + ((ln (factorial h)) - ((((IZR h) * (ln (IZR h))) - (IZR h)) + ((ln ((2 * PI) * (IZR h))) / 2)))))).

Definition stable_log_count : Prop :=
  forall (l : Z) (h : Z),
  (l >= 1)%Z ->
  (h >= 1)%Z ->
  (((2 * (IZR l)) <> 0 \/ (h >= 0)%Z) /\
   (h >= 0)%Z /\
   (factorial h) <> 0 /\
   0 < ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h))) /\
   0 < (3/2) /\
   (IZR h) <> 0 /\
   0 < ((2 * (IZR l)) / (IZR h)) /\
   0 < ((2 * PI) * (IZR h)) /\
   2 <> 0 /\
   0 < (factorial h) /\
   0 < (IZR h)) /\
  ((ln ((3/2) * ((powerRZ (2 * (IZR l)) h) / (factorial h)))) = ((ln (3/2)) + (((IZR h) * (1 + (ln ((2 * (IZR l)) / (IZR h))))) - (((ln ((2 * PI) * (IZR h))) / 2) + ((ln (factorial h)) - ((((IZR h) * (ln (IZR h))) - (IZR h)) + ((ln ((2 * PI) * (IZR h))) / 2))))))).

Definition axiom_product_empty : Prop :=
  forall (n : Z) (m : Z) (F : Z -> R),
  ((n + 1) = m)%Z ->
  ((product (fun (i : Z) => (F i%Z)%R) m n) = 1).

Definition axiom_product_next : Prop :=
  forall (m : Z) (n : Z) (F : Z -> R),
  (m <= (n + 1))%Z ->
  ((product (fun (i : Z) => (F i%Z)%R) m (n + 1)) = ((product (fun (i : Z) => (F i%Z)%R) m n) * (F (n + 1)%Z))).

Definition axiom_iterate : Prop :=
  forall (n : Z) (step_ : Z -> R -> R) (c : R),
  (n >= 0)%Z ->
  (((iterate (fun (i : Z) => (fun (x : R) => ((step_ i%Z) x)%R)) c 0) = c) /\ ((iterate (fun (i : Z) => (fun (x : R) => ((step_ i%Z) x)%R)) c (n + 1)) = ((step_ n%Z) (iterate (fun (i : Z) => (fun (x : R) => ((step_ i%Z) x)%R)) c n)))).

Definition axiom_series_bounded : Prop :=
  forall (m : Z) (F : Z -> R) (c : R),
  (forall (i : Z), ((m <= i)%Z -> ((F i%Z) >= 0))) ->
  (forall (n : Z), ((m <= n)%Z -> ((total (fun (i : Z) => (F i%Z)%R) m n) <= c))) ->
  (summable (fun (i : Z) => (F i%Z)%R) m).

Definition axiom_limit : Prop :=
  forall (f : R -> R) (c : R),
  (forall (epsilon_ : R), ((epsilon_ > 0) -> (exists (N : R), (forall (x : R), ((N <= x) -> ((Rabs ((f x) - c)) <= epsilon_)))))) ->
  ((limit (fun (x : R) => (f x)%R)) = c).

Definition axiom_sequence_limit : Prop :=
  forall (F : Z -> R) (c : R),
  (forall (epsilon_ : R), ((epsilon_ > 0) -> (exists (N : Z), (forall (i : Z), ((N <= i)%Z -> ((Rabs ((F i%Z) - c)) <= epsilon_)))))) ->
  ((sequence_limit (fun (i : Z) => (F i%Z)%R)) = c).
