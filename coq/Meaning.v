(* What the operations that Coq's libraries lack mean in Statements.v. This file is trusted.
   Each has some value outside its domain, so the statements also claim to stay inside it. *)
Require Import Reals.
From Coquelicot Require Import Coquelicot.
Open Scope R_scope.

(* The reals already suppose that ~ P can be decided, so this needs no further axiom. *)
Definition indicator (P : Prop) : R := if ClassicalDedekindReals.sig_not_dec P then 1 else 0.

Definition factorial (n : Z) : R := INR (fact (Z.to_nat n)).

Definition binomial (n k : Z) : R :=
  if ((0 <=? k) && (k <=? n))%Z%bool then Binomial.C (Z.to_nat n) (Z.to_nat k) else 0.

(* Rpower alone is 1 at every base that is not positive. *)
Definition power (x y : R) : R :=
  if Rlt_dec 0 x then Rpower x y
  else if Req_EM_T y (IZR (Int_part y)) then powerRZ x (Int_part y)
  else 0.

Definition power_defined (x y : R) : Prop :=
  0 < x \/ (x = 0 /\ 0 <= y) \/ (x < 0 /\ y = IZR (Int_part y)).

Fixpoint first_terms (F : Z -> R) (low : Z) (count : nat) : R :=
  match count with
  | O => 0
  | S k => first_terms F low k + F (low + Z.of_nat k)%Z
  end.

(* F low + ... + F high *)
Definition total (F : Z -> R) (low high : Z) : R := first_terms F low (Z.to_nat (high + 1 - low)).

Definition summable (F : Z -> R) (low : Z) : Prop := ex_series (fun k => F (low + Z.of_nat k)%Z).

Definition series (F : Z -> R) (low : Z) : R := Series (fun k => F (low + Z.of_nat k)%Z).

Fixpoint first_factors (F : Z -> R) (low : Z) (count : nat) : R :=
  match count with
  | O => 1
  | S k => first_factors F low k * F (low + Z.of_nat k)%Z
  end.

Definition product (F : Z -> R) (low high : Z) : R :=
  first_factors F low (Z.to_nat (high + 1 - low)).

Definition iterate (step : Z -> R -> R) (first : R) (n : Z) : R :=
  nat_rect (fun _ => R) first (fun k => step (Z.of_nat k)) (Z.to_nat n).

Definition limit (f : R -> R) : R := real (Lim f p_infty).

Definition sequence_limit (F : Z -> R) : R := real (Lim_seq (fun k => F (Z.of_nat k))).
