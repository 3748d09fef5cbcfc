import Verified.EverySize.Soundness
import Verified.Good.Soundness
import Verified.Halfgraph.Upper
import Verified.Hodges.Numbers
import Verified.Lookup.Hints
import Verified.Lookup.Soundness
import Verified.Vc.Soundness

/-! What the executable runs, and the theorem that it accepts only what is true. -/

/-- What backs one bound for one matrix. -/
inductive Support where
  | witness (size : Nat) (evidence : Evidence)
  | strategy (nodes : Array Node)
  | symmetries (symmetries : List Vc.Symmetry)
  | ranges (ranges : List Good.Range)
  | halfgraph (evidence : Halfgraph.Evidence)

inductive Backing where
  /-- One for each bound. -/
  | supports (supports : List Support)
  | refutation (evidence : EverySize.Evidence)
  /-- The refutation is for `base`, from which the lemmas on Hodges numbers lead on. -/
  | derivation (base : Hodges.Cap) (evidence : EverySize.Evidence)

def demand (accepted : Bool) (complaint : String) : Except String Unit := if accepted then .ok () else .error complaint

@[simp] theorem demand_ok {accepted complaint} : demand accepted complaint = .ok () ↔ accepted = true := by
  cases accepted <;> simp [demand]

variable {M : Matrix}

def checkWitness (I : Index M) (size : Nat) (evidence : Evidence) : Quantity → Bool
  | .ldim => I.lookup.check evidence (.tree size)
  | .vc => I.lookup.check evidence (.shatteredSet size)
  | .halfgraph convention => I.lookup.check evidence (.halfgraph convention size)
  | .good p q within => Good.checkWitness I p q within size evidence.points

def checkBound (I : Index M) : Bound → Support → Except String Unit
  | .atLeast quantity lower, .witness size evidence =>
    demand (lower ≤ size && checkWitness I size evidence quantity) "the witness does not show the lower bound"
  | .atMost .ldim upper, .strategy nodes =>
    let lookup := I.lookup
    match Hints.strategy lookup I.rows nodes upper with
    | .error reason => .error reason
    | .ok evidence => demand (lookup.checkStrategy evidence upper) "the strategy does not show the upper bound"
  | .atMost .vc upper, .symmetries symmetries =>
    demand (Vc.checkUpper I upper symmetries) "a larger set is shattered, or a symmetry is none"
  | .atMost (.good p q within) upper, .ranges ranges =>
    demand (Good.checkUpper I p q within upper ranges) "the branches do not show the upper bound"
  | .atMost (.halfgraph convention) upper, .halfgraph evidence =>
    demand (Halfgraph.checkUpper I convention upper evidence) "the evidence does not rule out a larger half-graph"
  | _, _ => .error "that is no kind of evidence for this bound"

def checkBounds (I : Index M) : List Bound → List Support → Except String Unit
  | [], _ => .ok ()
  | _, [] => .error "a bound has no evidence"
  | bound :: bounds, support :: supports => match checkBound I bound support with
    | .ok () => checkBounds I bounds supports
    | rejected => rejected

def verdict : Statement → Backing → Except String Unit
  | .about points rows dual bounds, .supports supports => match Index.ofRows points rows with
    | .error reason => .error reason
    | .ok I => if dual then checkBounds I.dual bounds supports else checkBounds I bounds supports
  | .everySize limits ldim, .refutation evidence =>
    demand (EverySize.check limits ldim evidence) "the proof does not refute the formula"
  | .everySize [(.halfgraph convention, size)] ldim, .derivation base evidence =>
    let limits := [(.halfgraph base.convention, base.size)]
    demand (base.implies ⟨convention, size, ldim⟩ && EverySize.check limits base.ldim evidence)
      "the base is not proved, or the bound does not follow from it"
  | _, _ => .error "that is no kind of evidence for this statement"

theorem checkWitness_sound {I : Index M} {size evidence quantity}
    (accepted : checkWitness I size evidence quantity = true) : HasWitness M quantity size := by
  cases quantity with
  | good => exact Good.checkWitness_sound accepted
  | _ => rw [checkWitness] at accepted; exact Lookup.check_sound accepted

theorem checkBound_sound {I : Index M} {bound support} (accepted : checkBound I bound support = .ok ()) :
    bound.Holds M := by
  unfold checkBound at accepted
  split at accepted <;> try simp only [demand_ok, Bool.and_eq_true, decide_eq_true_eq] at accepted
  · exact ⟨_, accepted.1, checkWitness_sound accepted.2⟩
  · split at accepted
    · contradiction
    · exact fun _ ⟨_, shatters⟩ => Lookup.checkStrategy_sound (demand_ok.mp accepted) shatters
  · exact Vc.checkUpper_sound accepted
  · exact Good.checkUpper_sound accepted
  · exact Halfgraph.checkUpper_sound accepted
  · contradiction

theorem checkBounds_sound {I : Index M} {bounds supports} (accepted : checkBounds I bounds supports = .ok ()) :
    ∀ bound ∈ bounds, bound.Holds M := by
  fun_induction checkBounds I bounds supports <;> grind [checkBound_sound]

/-- **The executable accepts only what is true.** -/
theorem verdict_sound {statement : Statement} {backing} (accepted : verdict statement backing = .ok ()) :
    statement.Holds := by
  unfold verdict at accepted
  split at accepted
  next dual _ _ =>
    split at accepted
    · contradiction
    · cases dual <;> exact checkBounds_sound accepted
  · exact EverySize.check_sound (demand_ok.mp accepted)
  · obtain ⟨follows, base⟩ := Bool.and_eq_true_iff.mp (demand_ok.mp accepted)
    exact Hodges.Cap.implies_sound (EverySize.check_sound base) follows
  · contradiction
