import Std.Data.DHashMap
import Verified.Halfgraph.View

/-!
Chains of intersections. Each point of a sequence keeps the concepts after it and loses the one
before it. So a sequence is no longer than the longest such chain allows. Each set of concepts is
visited once, and its bound is kept together with the proof.
-/

namespace Halfgraph
variable {M : Matrix} {points : List Nat}

/-- A length that no sequence reaches which starts with one of these concepts. -/
def Beyond (M : Matrix) (points concepts : List Nat) := { length // ¬Goal.Met M ⟨concepts, points, false, length⟩ }

abbrev Visiting (M : Matrix) (points : List Nat) := StateT (Std.DHashMap (List Nat) (Beyond M points)) Option

def Splits (M : Matrix) (concepts : List Nat) (x : Nat) : Prop := ∀ value, ∃ h ∈ concepts, M.entry h x = value

theorem Goal.Met.shorter {concepts first length less} (met : Goal.Met M ⟨concepts, points, first, length⟩)
    (le : less ≤ length) :
    Goal.Met M ⟨concepts, points, first, less⟩ :=
  met.imp fun _ sequence => sequence.within rfl le sequence.inside

theorem Goal.Met.after_point (view : View M) {concepts length} (met : Goal.Met M ⟨concepts, points, true, length + 1⟩) :
    ∃ x ∈ points, Goal.Met M ⟨concepts.filter (view.marks true x).has, points, false, length⟩ :=
  met.elim fun _ sequence => ⟨_, sequence.end_inside (Nat.succ_pos _) false,
    sequence.shortened (Nat.succ_pos _) false fun _ inside holds =>
      List.mem_filter.mpr ⟨inside, (view.has_eq ..).trans holds⟩⟩

/-- A sequence of three lines or more starts with a step of a chain. -/
theorem Goal.Met.step (view : View M) {concepts length} (met : Goal.Met M ⟨concepts, points, false, length + 3⟩) :
    ∃ x ∈ points, Splits M concepts x ∧
      Goal.Met M ⟨concepts.filter (view.marks true x).has, points, false, length + 1⟩ := by
  obtain ⟨line, inside, labels⟩ := met
  simp [Goal.place, Goal.offset, Goal.lines] at inside labels
  refine ⟨line true 0, inside.2 0 (by omega), fun value => ?_, fun side t => line side (t + 1), ?_, ?_⟩
  · exact ⟨line false value.toNat, inside.1 _ (by cases value <;> simp), by cases value <;> simp [labels]⟩
  · simp [Goal.place, Goal.offset, Goal.lines, view.has_eq, label]
    exact ⟨fun t _ => ⟨inside.1 _ (by omega), by simp [labels (t + 1) 0 (by omega) (by omega)]; omega⟩,
      fun t _ => inside.2 _ (by omega)⟩
  · simp [Goal.place, Goal.offset]
    exact fun t u _ _ => (labels _ _ (by omega) (by omega)).trans (decide_eq_decide.mpr (by omega))

/-- One length that is beyond reach in the part of each of these points. -/
def beyondAll (part : Nat → List Nat) (visit : (x : Nat) → Visiting M points (Beyond M points (part x))) :
    (listed : List Nat) → Visiting M points { length // ∀ x ∈ listed, ¬Goal.Met M ⟨part x, points, false, length⟩ }
  | [] => return ⟨0, by simp⟩
  | x :: rest => do
    let own ← visit x
    let others ← beyondAll part visit rest
    return ⟨max own.1 others.1, List.forall_mem_cons.mpr
      ⟨fun met => own.2 (met.shorter (Nat.le_max_left ..)),
        fun y member met => others.2 y member (met.shorter (Nat.le_max_right ..))⟩⟩

/-- The bound for concepts that no point splits. -/
def beyondEnd (view : View M) (points concepts : List Nat) : Nat :=
  if concepts.isEmpty then 1 else if concepts.any fun h => points.any (!(view.marks false h).has ·) then 3 else 2

theorem le_of_beyondEnd {view : View M} {concepts}
    (met : Goal.Met M ⟨concepts, points, false, beyondEnd view points concepts⟩) :
    beyondEnd view points concepts = 3 := by
  obtain ⟨line, inside, labels⟩ := met
  have positive : 0 < beyondEnd view points concepts := by grind [beyondEnd]
  have first : line false 0 ∈ concepts := inside false 0 positive
  have two : 1 < beyondEnd view points concepts := by grind [beyondEnd]
  have missed : (view.marks false (line false 0)).has (line true 0) = false :=
    (view.has_eq ..).trans (labels 0 0 positive two)
  have second : line true 0 ∈ points := inside true 0 two
  grind [beyondEnd]

/-- None if a chain has more than `steps` steps. The candidates include all points that split. -/
def visit (view : View M) (concepts candidates : List Nat)
    (cover : ∀ x ∈ points, Splits M concepts x → x ∈ candidates) :
    (steps : Nat) → Visiting M points (Beyond M points concepts)
  | 0 => failure
  | steps + 1 => do
    if let some known := (← get).get? concepts then return known
    let splitting := candidates.filter fun x =>
      let marks := view.marks true x
      concepts.any (marks.has ·) && concepts.any (!marks.has ·)
    have kept x (member : x ∈ points) (splits : Splits M concepts x) : x ∈ splitting :=
      List.mem_filter.mpr ⟨cover x member splits,
        by simpa [view.has_eq, label] using And.intro (splits true) (splits false)⟩
    let part x := concepts.filter (view.marks true x).has
    have inherited x y (member : y ∈ points) (splits : Splits M (part x) y) : y ∈ splitting :=
      kept y member fun value => (splits value).imp fun _ own => ⟨(List.mem_filter.mp own.1).1, own.2⟩
    let below ← beyondAll part (fun x => visit view (part x) splitting (inherited x) steps) splitting
    let length := if splitting.isEmpty then beyondEnd view points concepts else below.1 - 1 + 3
    have beyond : ¬Goal.Met M ⟨concepts, points, false, length⟩ := fun met => by
      by_cases empty : splitting.isEmpty <;> simp only [length, empty, if_true, Bool.false_eq_true, if_false] at met
      · obtain ⟨x, member, splits, _⟩ := Goal.Met.step view (length := 0) (le_of_beyondEnd met ▸ met)
        simpa [List.isEmpty_iff.mp empty] using kept x member splits
      · obtain ⟨x, member, splits, rest⟩ := met.step view
        exact below.2 x (kept x member splits) (rest.shorter (by omega))
    modify (·.insert concepts ⟨length, beyond⟩)
    return ⟨length, beyond⟩

def intersectionsRefute (view : View M) (goal : Goal) : Bool :=
  let ⟨concepts, points, first, length⟩ := view.withoutTwins goal
  let start part := visit (points := points) view part points (fun _ member _ => member) (length + 1)
  if first then
    ((beyondAll (concepts.filter <| view.marks true · |>.has) (fun _ => start _) points).run' ∅).any (·.1 < length)
  else ((start concepts).run' ∅).any (·.1 ≤ length)

theorem intersectionsRefute_sound {view : View M} {goal : Goal} (accepted : intersectionsRefute view goal = true) :
    ¬goal.Met M := by
  intro met
  have met := met.withoutTwins (view := view)
  unfold intersectionsRefute at accepted
  generalize view.withoutTwins goal = goal at *
  obtain ⟨concepts, points, _ | _, length⟩ := goal <;>
    obtain ⟨beyond, _, reached⟩ := (Option.any_eq_true _ _).mp accepted
  · exact beyond.2 (met.shorter (of_decide_eq_true reached))
  · obtain ⟨x, member, rest⟩ := (met.shorter (of_decide_eq_true reached)).after_point view
    exact beyond.2 x member rest

end Halfgraph
