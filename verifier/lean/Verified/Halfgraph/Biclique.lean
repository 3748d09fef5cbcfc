import Verified.Halfgraph.View

/-!
Blocks of equal entries. Wherever a sequence is cut, the concepts after the cut hold the points
before it, and the concepts before it miss the points after it.
-/

namespace Halfgraph
variable {M : Matrix}

/-- Whether the test passes for some line and the lines after it, of which there are `more` or more. -/
@[specialize] def anyWithLater (test : Nat → List Nat → Bool) (more : Nat) : List Nat → Bool
  | [] => false
  | i :: later => more ≤ later.length && (test i later || anyWithLater test more later)

/-- Whether `more` of the lines have the entry `value` at `shared` of the lines in `common`. The
sparsest is tried first, and is then left out. -/
def mayShare (view : View M) (side : Side) (value : Bool) (shared : Nat) (common lines : List Nat) : Nat → Bool
  | 0 => true
  | more + 1 =>
    let counted := lines.filterMap fun i =>
      let marks := view.marks side i
      let count := common.countP (marks.has · == value)
      if shared ≤ count then some (i, count) else none
    let tries pivot later :=
      let marks := view.marks side pivot
      mayShare view side value shared (common.filter (marks.has · == value)) later more
    anyWithLater tries more ((counted.mergeSort (·.2 ≤ ·.2)).map (·.1))

/-- `sizes` says how many lines of each side the block has. -/
def bicliqueRefutes (view : View M) (goal : Goal) (value : Bool) (sizes : Side → Nat) : Bool :=
  let goal := view.withoutTwins goal
  let large side := (goal.lines side).filter fun i => !value || sizes (!side) ≤ (view.ones side i).length
  let side : Side := goal.points.length ≤ goal.concepts.length
  0 < sizes false && 0 < sizes true && goal.offset value + 2 * (sizes false + sizes true) < goal.length + 3 &&
    !mayShare view side value (sizes (!side)) (large (!side)) (large side) (sizes side)

variable {view : View M}

theorem anyWithLater_complete {test more lines} {block : List Nat} (distinct : block.Nodup)
    (size : block.length = more + 1)
    (within : ∀ i ∈ block, i ∈ lines)
    (passes : ∀ i ∈ block, ∀ later, (∀ j ∈ block.erase i, j ∈ later) → test i later = true) :
    anyWithLater test more lines = true := by
  induction lines with
  | nil => simpa [size] using distinct.length_le within
  | cons i later rest =>
    have := distinct.length_le within
    by_cases member : i ∈ block
    · have := passes i member later (by grind)
      grind [anyWithLater]
    · have := rest (by grind)
      grind [anyWithLater]

theorem mayShare_complete {side value common lines more} {own others : List Nat} (size : own.length = more)
    (distinct : own.Nodup) (apart : others.Nodup) (listed : ∀ i ∈ own, i ∈ lines) (inside : ∀ j ∈ others, j ∈ common)
    (equal : ∀ i ∈ own, ∀ j ∈ others, label M side i j = value) :
    mayShare view side value others.length common lines more = true := by
  induction more generalizing own common lines with
  | zero => rfl
  | succ more fewer =>
    refine anyWithLater_complete distinct size (fun i member => ?_) fun i member later within => ?_
    · have := apart.countP_le (p := fun _ => true) (all := common) (q := ((view.marks side i).has · == value))
        fun j other _ => ⟨inside j other, by simp [view.has_eq, equal i member j other]⟩
      rw [List.countP_true] at this
      exact List.mem_map.mpr ⟨_, List.mem_mergeSort.mpr (List.mem_filterMap.mpr ⟨i, listed i member, if_pos this⟩), rfl⟩
    · refine fewer (by simp [member, size]) (distinct.erase i) within (fun j other => ?_) (by grind)
      simp [view.has_eq, inside j other, equal i member j other]

theorem bicliqueRefutes_sound {goal : Goal} {value sizes} (accepted : bicliqueRefutes view goal value sizes = true) :
    ¬goal.Met M := by
  intro met
  obtain ⟨line, sequence⟩ := met.withoutTwins (view := view)
  simp only [bicliqueRefutes, Bool.and_eq_true, decide_eq_true_eq] at accepted
  generalize view.withoutTwins goal = goal at *
  generalize decide (goal.points.length ≤ goal.concepts.length) = chosen at accepted
  obtain ⟨⟨⟨_, _⟩, _⟩, none⟩ := accepted
  -- The block has the first lines of the side `value`, and those of the other side that follow them.
  let start side := if side = value then 0 else sizes value - 1 + goal.offset value
  let block side := (List.range (sizes side)).map fun t => line side (start side + t)
  have fits side t (_ : t < sizes side) : goal.place side (start side + t) < goal.length := by
    cases side <;> cases value <;> grind [Goal.place, Goal.offset]
  have distinct side : (block side).Nodup :=
    List.pairwise_map.mpr <| List.pairwise_lt_range.imp_of_mem fun _ member _ =>
    sequence.apart side _ _ (by omega) (Goal.lt_count.mpr (fits side _ (List.mem_range.mp member)))
  have equal side : ∀ i ∈ block side, ∀ j ∈ block (!side), label M side i j = value := by
    simp only [block, List.forall_mem_map, List.mem_range]
    intro t left u right
    rw [sequence.label_eq side (fits _ t left) (fits _ u right)]
    cases side <;> cases value <;> grind [Goal.place, Goal.offset]
  have size side : (block side).length = sizes side := by simp [block]
  have large side : ∀ i ∈ block side, i ∈ (goal.lines side).filter fun i =>
      !value || sizes (!side) ≤ (view.ones side i).length := by
    intro i member
    have many (ones : value = true) := size _ ▸ (distinct (!side)).length_le (all := view.ones side i)
      fun j other => (view.mem_ones ..).mpr (ones ▸ equal side i member j other)
    obtain ⟨t, below, rfl⟩ := List.mem_map.mp member
    exact List.mem_filter.mpr ⟨sequence.inside side _ (fits side t (List.mem_range.mp below)),
      by cases value <;> simp_all⟩
  have found := mayShare_complete (view := view) (size chosen) (distinct _) (distinct _) (large _) (large _)
    (equal chosen)
  rw [size] at found
  rw [found] at none
  contradiction

end Halfgraph
