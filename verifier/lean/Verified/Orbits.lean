import Verified.Marks

/-! Once a line is of no use, neither is any that a symmetry takes to it. -/

variable {α : Type}

def staying (number : α → Nat) (moves : List (Nat → Nat)) (items : List α) : List α :=
  let present := Marks.ofList (items.map number)
  items.filter fun item => moves.all fun move => present.has (move (number item))

/-- The items whose whole orbit is among the items. -/
def wholeOrbits (number : α → Nat) (moves : List (Nat → Nat)) (items : List α) : List α :=
  if moves.isEmpty then items else
    let left := staying number moves items
    if left.length < items.length then wholeOrbits number moves left else items
termination_by items.length

theorem wholeOrbits_keeps {Useful : Nat → Prop} {number : α → Nat} {moves items}
    (closed : ∀ move ∈ moves, ∀ i, Useful i → Useful (move i))
    (present : ∀ i, Useful i → ∃ item ∈ items, number item = i) :
    ∀ i, Useful i → ∃ item ∈ wholeOrbits number moves items, number item = i := by
  fun_induction wholeOrbits number moves items with
  | case1 | case3 => exact present
  | case2 _ _ left _ fewer =>
    refine fewer fun i useful => ?_
    obtain ⟨item, listed, rfl⟩ := present i useful
    exact ⟨item, by simpa [left, staying, listed] using fun move known => present _ (closed move known _ useful), rfl⟩
