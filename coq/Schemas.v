(* Rules of the kernel that are code and not data, so that no statement can be generated from them.
   Each is stated here by hand, for any functions. This file is trusted. *)
Require Import Reals.
From Coquelicot Require Import Coquelicot.
From VCForget Require Import Meaning.
Open Scope R_scope.

(* Values outside the interval do not matter, so the function is held at its ends. *)
Local Notation continuous_between f low high :=
  (forall x, continuous (fun t => f (Rmax low (Rmin t high))) x).

Definition rule_derivative_of_sum : Prop :=
  forall (F : Z -> R -> R) (slope : Z -> R) (low high : Z) (x : R),
  (forall i, (low <= i <= high)%Z -> is_derive (F i) x (slope i)) ->
  is_derive (fun t => total (fun i => F i t) low high) x (total slope low high).

Definition rule_derivative_of_whole_power : Prop :=
  forall (u : R -> R) (n : Z) (x du : R),
  is_derive u x du -> u x <> 0 \/ (n >= 1)%Z ->
  is_derive (fun t => powerRZ (u t) n) x (IZR n * powerRZ (u x) (n - 1) * du).

(* The formula for a derivative holds nearby too, so it may be differentiated again. *)
Definition rule_differentiation : Prop :=
  forall (f slope : R -> R) (x again : R),
  locally x (fun t => is_derive f t (slope t)) ->
  Derive f x = slope x /\ (is_derive slope x again -> is_derive (Derive f) x again).

Definition rule_mean_value : Prop :=
  forall (F slope : R -> R) (low high : R),
  low < high -> continuous_between F low high ->
  (forall x, low < x < high -> is_derive F x (slope x)) ->
  exists x, low < x < high /\ F high - F low = slope x * (high - low).

Definition rule_integration : Prop :=
  forall (f F slope : R -> R) (low high : R),
  low < high -> continuous_between f low high -> continuous_between F low high ->
  (forall x, low < x < high -> is_derive F x (slope x)) ->
  exists x, low < x < high /\
  RInt f low high - (F high - F low) = (f x - slope x) * (high - low).

Definition rule_integral_split : Prop :=
  forall (f : R -> R) (a b c : R),
  continuous_between f (Rmin a b) (Rmax a b) -> continuous_between f (Rmin b c) (Rmax b c) ->
  RInt f a b + RInt f b c = RInt f a c.

Definition rule_integral_linear : Prop :=
  forall (f g : R -> R) (c a b : R),
  continuous_between f (Rmin a b) (Rmax a b) -> continuous_between g (Rmin a b) (Rmax a b) ->
  RInt (fun x => c * f x + g x) a b = c * RInt f a b + RInt g a b.

(* The axiom `masses` defines a mean, and it has the properties that the kernel gives to all. *)
Definition rule_masses : Prop :=
  forall (G : Z -> R) (k : Z),
  (forall i, (0 <= i <= k)%Z -> G i >= 0) -> total G 0 k = 1 ->
  let mean X := total (fun i => G i * X i) 0 k in
  (forall c, mean (fun _ => c) = c) /\
  (forall c X Y, mean (fun i => c * X i + Y i) = c * mean X + mean Y) /\
  (forall X Y, (forall i, X i <= Y i) -> mean X <= mean Y).
