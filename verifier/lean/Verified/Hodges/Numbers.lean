import Verified.Hodges.Chains

/-! The lemmas on Hodges numbers, and the rule that takes one proved number to others. -/

namespace Hodges
variable {α β γ δ : Type} {convention : Convention} {size depth : Nat}

theorem Forces.le_of_chain (forces : Forces .chain size depth) : Forces .le (size + 1) (depth + 1) := by
  constructor
  intro _ _ _ _ _ _ ⟨root, _, sides⟩
  obtain ⟨points, rfl, _, chain⟩ := forces.ladder (sides true)
  exact ⟨root :: points, rfl, by grind, ladder_le_cons.mpr chain⟩

/-- Two copies of a class on disjoint points, and a point that tells them apart. -/
def twoCopies (R : α → β → Bool) : Bool × α → Option (Bool × β) → Bool
  | (copy, _), none => copy
  | (copy, h), some (own, x) => copy == own && R h x

theorem Forces.chain_of_le (forces : Forces .le (size + 1) (depth + 1)) : Forces .chain size depth := by
  constructor
  intro _ _ _ R P V deep
  have deeper : HasTree (twoCopies R) (∀ x ∈ ·, P x.2) (V ·.2) (depth + 1) :=
    ⟨none, by simp, fun copy => deep.image (some ⟨copy, ·⟩) false (by simp) fun h member =>
      ⟨(copy, h), ⟨member, rfl⟩, by simp [twoCopies]⟩⟩
  obtain ⟨_ | ⟨first, points⟩, length, inside, ladder⟩ := forces.ladder deeper <;> cases length
  have chain := ladder_le_cons.mp ladder
  -- All concepts hold the first point, so they lie in one copy, and the other points do too.
  obtain ⟨copy, one⟩ : ∃ copy, ∀ h, twoCopies R h first = true → h.1 = copy := by
    obtain _ | ⟨own, _⟩ := first
    · exact ⟨true, fun _ => id⟩
    · exact ⟨own, by simp +contextual [twoCopies]⟩
  have within x (member : x ∈ points) : ∃ y, x = some (copy, y) := by
    obtain ⟨full, holds, ones, _⟩ := chain points [] (by simp) trivial
    obtain ⟨empty, misses, _, zeros⟩ := chain [] points rfl trivial
    have := And.intro (one _ holds.2) (one _ misses.2)
    have := And.intro (ones x member) (zeros x member)
    obtain _ | ⟨own, y⟩ := x <;> grind [twoCopies]
  refine ⟨points.map fun x => (x.map (·.2)).get!, by simp, List.forall_mem_map.mpr fun x member => ?_,
    chain.map _ fun h own => ⟨h.2, own.1, fun x member => ?_⟩⟩ <;> obtain ⟨y, rfl⟩ := within x member
  · exact inside _ (List.mem_cons_of_mem _ member) _ rfl
  · simp [twoCopies, one h own.2]

/-- By how much a convention's sizes and depths lie above those of chains. -/
def shift : Convention → Nat
  | .chain => 0
  | _ => 1

theorem forces_shift :
    Forces convention (size + shift convention) (depth + shift convention) ↔ Forces .chain size depth := by
  cases convention
  · exact ⟨(·.flipped.chain_of_le), (·.le_of_chain.flipped)⟩
  · exact ⟨Forces.chain_of_le, Forces.le_of_chain⟩
  · rfl

/-- Half-graphs of at most this size allow at most this Ldim. -/
structure Cap where
  convention : Convention
  size : Nat
  ldim : Nat

def Cap.Holds (cap : Cap) : Prop := LimitsLdim [(.halfgraph cap.convention, cap.size)] cap.ldim

/-- A tree of `chainDepth` forces a chain of `chainSize`. -/
def Cap.chainSize (cap : Cap) : Nat := cap.size + 1 - shift cap.convention
def Cap.chainDepth (cap : Cap) : Nat := cap.ldim + 1 - shift cap.convention

theorem Cap.holds_iff {cap : Cap} : cap.Holds ↔ Forces .chain cap.chainSize cap.chainDepth := by
  rw [Cap.Holds, limitsLdim_iff, ← forces_shift (convention := cap.convention), chainSize, chainDepth]
  cases cap.convention <;> rfl

def Cap.implies (known other : Cap) : Bool :=
  known.chainSize ≤ other.chainSize &&
    2 ^ (other.chainSize - known.chainSize) * (known.chainDepth + 1) - 1 ≤ other.chainDepth

theorem Cap.implies_sound {known other : Cap} (holds : known.Holds) (accepted : known.implies other = true) :
    other.Holds := by
  simp only [Cap.implies, Bool.and_eq_true, decide_eq_true_eq] at accepted
  rw [Cap.holds_iff, ← Nat.add_sub_cancel' accepted.1]
  exact ((Cap.holds_iff.mp holds).add _).deeper accepted.2

/-- Each concept of one class together with each of another, on disjoint points. -/
def product (R : α → β → Bool) (S : γ → δ → Bool) (h : α × γ) : β ⊕ δ → Bool := Sum.elim (R h.1) (S h.2)

variable {R : α → β → Bool} {S : γ → δ → Bool} {V : α → Prop} {W : γ → Prop}

theorem product_tree {P Q upper} (first : HasTree R P V upper) (second : HasTree S Q W depth) :
    HasTree (product R S) (Sum.elim P Q) (fun h => V h.1 ∧ W h.2) (depth + upper) := by
  induction upper generalizing V with
  | zero =>
    obtain ⟨h, member⟩ := first
    exact second.image .inr false (fun _ => id) fun g own => ⟨(h, g), ⟨member, own⟩, by simp [product]⟩
  | succ _ below =>
    obtain ⟨x, range, sides⟩ := first
    exact ⟨.inl x, range, fun label => (below (sides label)).mono fun _ own => ⟨⟨own.1.1, own.2⟩, own.1.2⟩⟩

/-- Some of the points of a chain are a chain. -/
theorem chain_part {points : List β} (chain : Ladder R V .chain points) (pick : β → Option δ)
    (images : ∀ h, V h → ∃ g, W g ∧ ∀ x y, pick x = some y → S g y = R h x) :
    Ladder S W .chain (points.filterMap pick) := by
  intro _ _ cut _
  obtain ⟨held, missed, rfl, rfl, rfl⟩ := List.filterMap_eq_append_iff.mp cut
  obtain ⟨h, member, _, _⟩ := chain held missed rfl trivial
  obtain ⟨g, own, _⟩ := images h member
  exact ⟨g, own, by grind, by grind⟩

theorem Forces.split {a b first second} (forces : Forces .chain (a + b + 1) (first + second)) :
    Forces .chain (a + 1) first ∨ Forces .chain (b + 1) second := by
  refine Classical.or_iff_not_imp_left.mpr fun fails => ⟨?_⟩
  intro _ _ _ S Q W other
  refine Classical.byContradiction fun none => fails ⟨?_⟩
  intro _ _ _ R P V deep
  obtain ⟨points, length, inside, chain⟩ :=
    @Forces.ladder _ _ _ forces _ _ ⟨.inl default⟩ _ _ _ (Nat.add_comm .. ▸ product_tree deep other)
  have left : HasLadder R P V .chain (points.filterMap Sum.getLeft?).length :=
    ⟨_, rfl, by simpa using fun x => inside (.inl x), chain_part chain _ fun h own =>
      ⟨h.1, own.1, by simp +contextual [product]⟩⟩
  have right : HasLadder S Q W .chain (points.filterMap Sum.getRight?).length :=
    ⟨_, rfl, by simpa using fun x => inside (.inr x), chain_part chain _ fun h own =>
      ⟨h.2, own.2, by simp +contextual [product]⟩⟩
  have parts : (points.filterMap Sum.getLeft?).length + (points.filterMap Sum.getRight?).length = points.length := by
    clear length inside chain left right
    induction points with
    | nil => rfl
    | cons x _ _ => cases x <;> simp [List.filterMap_cons] <;> omega
  have := mt (right.smaller (less := b + 1)) none
  exact left.smaller (by omega)

end Hodges
