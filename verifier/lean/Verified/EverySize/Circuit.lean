import Std.Data.HashMap
import Verified.EverySize.Refutation

/-!
Circuits of and-gates over the unknown entries of a matrix.

The table of gates comes with the evidence, so that variables have the numbers that the stored
proof uses. Any table will do: its gates only define new variables. A formula is then built by
finding its gates in the table, and is `none` if one is missing.
-/

namespace EverySize

/-- A node or a leaf of a tree, by the labels on the way up from it to the root. -/
abbrev Place := List Bool

inductive Gate where
  | entry (leaf node : Place)
  | all (inputs : List Literal)
  deriving DecidableEq, Hashable

def Gate.inputs : Gate → List Literal
  | .entry .. => []
  | .all inputs => inputs

def Gate.value (entries : Place → Place → Bool) (values : Nat → Bool) : Gate → Bool
  | .entry leaf node => entries leaf node
  | .all inputs => inputs.all (·.holds values)

def Gate.clauses (var : Nat) : Gate → List Clause
  | .entry .. => []
  | .all inputs => (⟨var, true⟩ :: inputs.map (·.not)) :: inputs.map ([⟨var, false⟩, ·])

structure Circuit where
  gates : Array Gate
  /-- Only a quick way to find a gate. -/
  numbers : Std.HashMap Gate Nat := .ofList gates.toList.zipIdx

def truth : Literal := ⟨1, true⟩

def Literal.signed (literal : Literal) : Int := if literal.positive then literal.var else -literal.var

namespace Circuit
variable (circuit : Circuit)

def isOrdered : Bool :=
  circuit.gates[truth.var]? == some (.all []) &&
    circuit.gates.toList.zipIdx.all fun (gate, var) => gate.inputs.all (·.var < var)

def clauses : List Clause := circuit.gates.toList.zipIdx.flatMap fun (gate, var) => gate.clauses var

def find (gate : Gate) : Option Literal :=
  circuit.numbers[gate]?.bind fun var => if circuit.gates[var]? = some gate then some ⟨var, true⟩ else none

/-- One false input is enough, even if others are missing. -/
def allOf (inputs : List (Option Literal)) : Option Literal :=
  if inputs.contains (some truth.not) then some truth.not
  else if inputs.contains none then none
  else match (((inputs.filterMap id).filter (· != truth)).mergeSort (·.signed ≤ ·.signed)).eraseDups with
    | [] => some truth
    | [only] => some only
    | several => circuit.find (.all several)

def anyOf (inputs : List (Option Literal)) : Option Literal := (circuit.allOf (inputs.map (·.map (·.not)))).map (·.not)

/-- Each variable has the value of its gate. -/
structure Computes (entries : Place → Place → Bool) (values : Nat → Bool) : Prop where
  truth : truth.holds values = true
  gate : ∀ var gate, circuit.gates[var]? = some gate → values var = gate.value entries values

variable {circuit} {entries : Place → Place → Bool} {values : Nat → Bool}

theorem exists_values (ordered : circuit.isOrdered = true) (entries) : ∃ values, circuit.Computes entries values := by
  simp only [isOrdered, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, decide_eq_true_eq, Prod.forall,
    List.mem_zipIdx_iff_getElem?, Array.getElem?_toList] at ordered
  have upTo limit : ∃ values : Nat → Bool, ∀ var gate, var < limit → circuit.gates[var]? = some gate →
      values var = gate.value entries values := by
    induction limit with
    | zero => exact ⟨fun _ => true, by simp⟩
    | succ last earlier =>
      obtain ⟨values, right⟩ := earlier
      let more var := if var = last then circuit.gates[last]?.any (·.value entries values) else values var
      refine ⟨more, fun var gate _ found => ?_⟩
      have same : gate.value entries more = gate.value entries values := by
        have := ordered.2 gate var found
        cases gate <;> grind [Gate.value, Gate.inputs, Literal.holds]
      grind
  obtain ⟨values, right⟩ := upTo circuit.gates.size
  have each var gate found := right var gate (Array.getElem?_eq_some_iff.mp found).1 found
  exact ⟨values, by simpa [Literal.holds, Gate.value, truth] using each _ _ ordered.1, each⟩

theorem Computes.satisfies (computes : circuit.Computes entries values) :
    ∀ clause ∈ circuit.clauses, Satisfies values clause := by
  intro clause member
  obtain ⟨⟨gate, var⟩, listed, own⟩ := List.mem_flatMap.mp member
  have value := computes.gate var gate (by simpa [List.mem_zipIdx_iff_getElem?] using listed)
  obtain _ | inputs := gate
  · cases own
  have output sign : Literal.holds values ⟨var, sign⟩ = (inputs.all (·.holds values) == sign) :=
    congrArg (· == sign) value
  simp only [Gate.clauses, List.mem_cons, List.mem_map] at own
  rcases own with rfl | ⟨input, listed, rfl⟩
  · cases all : inputs.all (·.holds values)
    · obtain ⟨input, listed, fails⟩ := List.all_eq_false.mp all
      exact ⟨input.not, List.mem_cons_of_mem _ (List.mem_map_of_mem listed), by simpa using fails⟩
    · exact ⟨_, List.mem_cons_self, by simp [output, all]⟩
  · cases holds : input.holds values
    · exact ⟨_, List.mem_cons_self, by simpa [output] using ⟨input, listed, holds⟩⟩
    · exact ⟨input, by simp, holds⟩

/-- If the literal was found, it is true just if `meaning` is. -/
def _root_.EverySize.Means (values : Nat → Bool) (found : Option Literal) (meaning : Prop) : Prop :=
  ∀ literal, found = some literal → (literal.holds values = true ↔ meaning)

theorem _root_.EverySize.Means.not {found meaning} (means : Means values found meaning) :
    Means values (found.map (·.not)) ¬meaning := by
  cases found <;> grind [Means, Literal.holds_not]

theorem Computes.find (computes : circuit.Computes entries values) (gate : Gate) :
    Means values (circuit.find gate) (gate.value entries values = true) := by
  intro literal found
  obtain ⟨var, _, own⟩ := Option.bind_eq_some_iff.mp found
  have := computes.gate var gate
  grind [Literal.holds]

variable {ι : Type} {items : List ι} {input : ι → Option Literal} {meaning : ι → Prop}

theorem Computes.allOf (computes : circuit.Computes entries values)
    (means : ∀ i ∈ items, Means values (input i) (meaning i)) :
    Means values (circuit.allOf (items.map input)) (∀ i ∈ items, meaning i) := by
  have := computes.truth
  unfold Circuit.allOf
  split
  · have := @Literal.holds_not values EverySize.truth
    grind [Means]
  split
  · nofun
  generalize found : List.eraseDups (α := Literal) _ = inputs
  have same : (∀ i ∈ items, meaning i) ↔ ∀ literal ∈ inputs, literal.holds values = true := by
    have members literal : literal ∈ inputs ↔ (∃ i ∈ items, input i = some literal) ∧ literal ≠ EverySize.truth := by
      simp [← found]
    refine ⟨by grind [Means], fun _ i member => ?_⟩
    cases own : input i with
    | none => grind
    | some literal => exact (means i member literal own).mp (by grind)
  rw [same]
  split
  · simp [Means, this]
  · simp [Means]
  · simpa [Gate.value] using computes.find (.all inputs)

theorem Computes.anyOf (computes : circuit.Computes entries values)
    (means : ∀ i ∈ items, Means values (input i) (meaning i)) :
    Means values (circuit.anyOf (items.map input)) (∃ i ∈ items, meaning i) := by
  simpa [Circuit.anyOf, Function.comp_def] using (computes.allOf fun i member => (means i member).not).not

end Circuit
end EverySize
