import Std.Data.HashSet

/-! Clausal proofs by reverse unit propagation, with hints. -/

namespace EverySize

structure Literal where
  var : Nat
  positive : Bool
  deriving DecidableEq, Hashable

abbrev Clause := List Literal

def Literal.not (literal : Literal) : Literal := ⟨literal.var, !literal.positive⟩

def Literal.holds (values : Nat → Bool) (literal : Literal) : Bool := values literal.var == literal.positive

@[simp] theorem Literal.holds_not {values} {literal : Literal} : literal.not.holds values = !literal.holds values := by
  simp only [holds, not]
  cases values literal.var <;> cases literal.positive <;> rfl

def Satisfies (values : Nat → Bool) (clause : Clause) : Prop := ∃ literal ∈ clause, literal.holds values = true

/-- Each hinted clause must force one literal, until one is false outright. -/
def reachesConflict (clauses : Array Clause) (falsified : Std.HashSet Literal) : List Nat → Bool
  | [] => false
  | hint :: later => match clauses[hint]?.map (·.filter (!falsified.contains ·)) with
    | none => false
    | some [] => true
    | some (forced :: others) => others.all (· == forced) && reachesConflict clauses (falsified.insert forced.not) later

/-- Each step is a lemma and its hints. Lemmas are numbered after the clauses. -/
def refutes (clauses : Array Clause) : List (Clause × List Nat) → Bool
  | [] => false
  | (lemma, hints) :: later =>
    reachesConflict clauses (.ofList lemma) hints && (lemma.isEmpty || refutes (clauses.push lemma) later)

variable {values : Nat → Bool} {clauses : Array Clause}

theorem reachesConflict_sound {falsified hints} (model : ∀ clause ∈ clauses, Satisfies values clause)
    (accepted : reachesConflict clauses falsified hints = true) :
    ∃ literal ∈ falsified, literal.holds values = true := by
  have left {hint rest} {falsified : Std.HashSet Literal}
      (found : clauses[(hint : Nat)]?.map (·.filter (!falsified.contains ·)) = some rest) :
      ∃ literal, (literal ∈ falsified ∨ literal ∈ rest) ∧ literal.holds values = true := by
    obtain ⟨clause, own, rfl⟩ := Option.map_eq_some_iff.mp found
    exact (model clause (Array.mem_of_getElem? own)).imp (by grind)
  fun_induction reachesConflict clauses falsified hints with
  | case1 | case2 => contradiction
  | case3 _ _ _ found => simpa using left found
  | case4 _ _ _ forced _ found later =>
    obtain ⟨same, rest⟩ := Bool.and_eq_true_iff.mp accepted
    have := left found
    have := later rest
    have := @Literal.holds_not values forced
    grind

theorem refutes_sound {steps} (accepted : refutes clauses steps = true) :
    ¬∀ clause ∈ clauses, Satisfies values clause := by
  intro model
  induction steps generalizing clauses with
  | nil => contradiction
  | cons step _ later =>
    simp only [refutes, Bool.and_eq_true, Bool.or_eq_true, List.isEmpty_iff] at accepted
    have follows : Satisfies values step.1 := by simpa [Satisfies] using reachesConflict_sound model accepted.1
    rcases accepted.2 with empty | others
    · simp [empty, Satisfies] at follows
    · exact later others (by grind)

end EverySize
