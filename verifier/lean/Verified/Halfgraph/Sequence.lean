import Verified.Definitions
import Verified.Lists

/-!
A half-graph as a sequence of concepts and points in turn, in which each concept holds just the
points before it. `lt` is h x .. h x, `le` is x h .. x h, and `chain` is h x .. x h.
-/

namespace Halfgraph

/-- `false` for the concepts and `true` for the points. A line is a member of either side. -/
abbrev Side := Bool

/-- The entry between a line of this side and one of the other. -/
def label (M : Matrix) (side : Side) (own other : Nat) : Bool := if side then M.entry other own else M.entry own other

/-- The search for a sequence among these lines. -/
structure Goal where
  concepts : List Nat
  points : List Nat
  first : Side
  length : Nat

namespace Goal
variable (goal : Goal)

def lines (side : Side) : List Nat := if side then goal.points else goal.concepts

def offset (side : Side) : Nat := if side == goal.first then 0 else 1

/-- Where the `t`-th line of a side stands in the sequence. -/
def place (side : Side) (t : Nat) : Nat := 2 * t + goal.offset side

/-- How many lines of a side the sequence has. -/
def count (side : Side) : Nat := (goal.length + 1 - goal.offset side) / 2

def endSide (atBack : Bool) : Side := goal.first ^^ (atBack && goal.length % 2 == 0)

def endIndex (atBack : Bool) : Nat := if atBack then (goal.length - 1) / 2 else 0

/-- What is left without the line at one end, if the other side must then lie among `others`. -/
def shortened (atBack : Bool) (others : List Nat) : Goal :=
  let first := if atBack then goal.first else !goal.first
  if goal.endSide atBack then ⟨others, goal.points, first, goal.length - 1⟩
  else ⟨goal.concepts, others, first, goal.length - 1⟩

/-- Read backwards, a sequence is one of the dual. -/
def reversed : Goal := ⟨goal.points, goal.concepts, !goal.endSide true, goal.length⟩

def ofHalfgraph (M : Matrix) (convention : Convention) (size : Nat) : Goal :=
  ⟨List.range M.concepts, List.range M.points, convention matches .le, size + convention.concepts size⟩

theorem lt_count {goal : Goal} {side t} : t < goal.count side ↔ goal.place side t < goal.length := by
  grind [count, place, offset]

end Goal

structure IsSequence (M : Matrix) (goal : Goal) (line : Side → Nat → Nat) : Prop where
  inside : ∀ side t, goal.place side t < goal.length → line side t ∈ goal.lines side
  labels : ∀ t u, goal.place false t < goal.length → goal.place true u < goal.length →
    M.entry (line false t) (line true u) = decide (goal.place true u < goal.place false t)

def Goal.Met (M : Matrix) (goal : Goal) : Prop := ∃ line, IsSequence M goal line

variable {M : Matrix} {goal : Goal} {line : Side → Nat → Nat}

theorem met_of_halfgraph {convention size} (has : HasHalfgraph M convention size) :
    (Goal.ofHalfgraph M convention size).Met M := by
  obtain ⟨x, h, inside, agrees⟩ := has
  refine ⟨fun side => if side then x else h, fun side t below => ?_, fun t u left right => ?_⟩
  · cases side <;> cases convention <;>
      simp [Goal.ofHalfgraph, Goal.place, Goal.offset, Goal.lines, Convention.concepts] at below agrees ⊢ <;>
      first | exact inside t (by omega) | exact (agrees t (by omega)).1
  · cases convention <;>
      simp [Goal.ofHalfgraph, Goal.place, Goal.offset, Convention.concepts] at left right agrees ⊢ <;>
      exact ((agrees t (by omega)).2 u (by omega)).trans (decide_eq_decide.mpr (by omega))

/-- A line has the label `side` with the lines that come after it, and the opposite one with those before. -/
theorem IsSequence.label_eq (sequence : IsSequence M goal line) (side) {t u} (own : goal.place side t < goal.length)
    (other : goal.place (!side) u < goal.length) :
    label M side (line side t) (line (!side) u) = (side ^^ decide (goal.place (!side) u < goal.place side t)) := by
  cases side
  · simpa [label] using sequence.labels t u own other
  · refine (sequence.labels u t other own).trans ?_
    grind [Goal.place, Goal.offset]

/-- The line between two places of one side tells them apart. -/
theorem IsSequence.apart (sequence : IsSequence M goal line) (side) : Apart (line side) (goal.count side) := by
  intro t later _ below same
  rw [Goal.lt_count] at below
  have between : goal.place (!side) (t + goal.offset side) = goal.place side t + 1 := by grind [Goal.place, Goal.offset]
  have : goal.place side t + 2 ≤ goal.place side later := by grind [Goal.place]
  have := sequence.label_eq side (t := t) (u := t + goal.offset side) (by omega) (by omega)
  have := sequence.label_eq side (u := t + goal.offset side) below (by omega)
  grind

theorem IsSequence.count_le (sequence : IsSequence M goal line) (side) :
    goal.count side ≤ (goal.lines side).length := by
  simpa using (sequence.apart side).le_countP (q := fun _ => true) fun t below =>
    ⟨sequence.inside side t (Goal.lt_count.mp below), rfl⟩

/-- A sequence starts with each shorter one, and does not mind lines that it does not use. -/
theorem IsSequence.within (sequence : IsSequence M goal line) {other : Goal} (first : other.first = goal.first)
    (shorter : other.length ≤ goal.length)
    (inside : ∀ side t, goal.place side t < goal.length → line side t ∈ other.lines side) :
    IsSequence M other line := by
  have same : other.place = goal.place := by unfold Goal.place Goal.offset; rw [first]
  constructor <;> rw [same]
  · exact fun side t _ => inside side t (by omega)
  · exact fun t u _ _ => sequence.labels t u (by omega) (by omega)

theorem IsSequence.map (sequence : IsSequence M goal line) {other : Goal} (image : Side → Nat → Nat)
    (first : other.first = goal.first) (length : other.length = goal.length)
    (inside : ∀ side, ∀ i ∈ goal.lines side, image side i ∈ other.lines side)
    (agrees : ∀ h ∈ goal.concepts, ∀ x ∈ goal.points, M.entry (image false h) (image true x) = M.entry h x) :
    IsSequence M other fun side t => image side (line side t) := by
  have same : other.place = goal.place := by unfold Goal.place Goal.offset; rw [first]
  constructor <;> rw [same, length]
  · exact fun side t below => inside side _ (sequence.inside side t below)
  · exact fun t u left right =>
      (agrees _ (sequence.inside false t left) _ (sequence.inside true u right)).trans (sequence.labels t u left right)

theorem Goal.place_end (positive : 0 < goal.length) (atBack) :
    goal.place (goal.endSide atBack) (goal.endIndex atBack) = if atBack then goal.length - 1 else 0 := by
  grind [place, offset, endSide, endIndex]

theorem Goal.end_lt (positive : 0 < goal.length) (atBack) :
    goal.place (goal.endSide atBack) (goal.endIndex atBack) < goal.length := by
  grind [place_end]

theorem IsSequence.end_inside (sequence : IsSequence M goal line) (positive : 0 < goal.length) (atBack) :
    line (goal.endSide atBack) (goal.endIndex atBack) ∈ goal.lines (goal.endSide atBack) :=
  sequence.inside _ _ (Goal.end_lt positive atBack)

theorem IsSequence.shortened (sequence : IsSequence M goal line) (positive : 0 < goal.length) (atBack) {others}
    (fitting : ∀ j ∈ goal.lines (!goal.endSide atBack),
      label M (goal.endSide atBack) (line (goal.endSide atBack) (goal.endIndex atBack)) j =
        (goal.endSide atBack ^^ atBack) →
        j ∈ others) : (goal.shortened atBack others).Met M := by
  let moved side t := t + if !atBack && side == goal.first then 1 else 0
  have length : (goal.shortened atBack others).length = goal.length - 1 := by grind [Goal.shortened]
  have place side t : goal.place side (moved side t) =
      (goal.shortened atBack others).place side t + (!atBack).toNat := by
    have : (goal.shortened atBack others).first = if atBack then goal.first else !goal.first := by
      grind [Goal.shortened]
    cases atBack <;> grind [Goal.place, Goal.offset]
  have := Bool.toNat_le (!atBack)
  refine ⟨fun side t => line side (moved side t), fun side t below => ?_, fun t u _ _ => ?_⟩
  · have own := place side t
    have inside := sequence.inside side (moved side t) (by omega)
    obtain rfl | rfl : side = goal.endSide atBack ∨ side = !goal.endSide atBack := by cases side <;> simp
    · grind [Goal.shortened, Goal.lines]
    · have fits := sequence.label_eq _ (u := moved (!goal.endSide atBack) t) (Goal.end_lt positive atBack) (by omega)
      rw [Goal.place_end positive] at fits
      have := fitting _ inside (by cases atBack <;> simp at own <;> grind)
      grind [Goal.shortened, Goal.lines]
  · have := And.intro (place false t) (place true u)
    exact (sequence.labels _ _ (by omega) (by omega)).trans (decide_eq_decide.mpr (by omega))

theorem Goal.Met.reversed (met : goal.Met M) : goal.reversed.Met M.dual := by
  obtain ⟨line, sequence⟩ := met
  have place side t (below : goal.reversed.place side t < goal.length) :
      goal.place (!side) (goal.count (!side) - 1 - t) + goal.reversed.place side t + 1 = goal.length := by
    obtain ⟨_, _, first, length⟩ := goal
    rcases Nat.mod_two_eq_zero_or_one length with parity | parity <;> cases side <;> cases first <;>
      simp [Goal.place, Goal.count, Goal.offset, Goal.reversed, endSide, parity] at below ⊢ <;> omega
  refine ⟨fun side t => line (!side) (goal.count (!side) - 1 - t), fun side t below => ?_, fun t u left right => ?_⟩
  · have := place side t below
    have := sequence.inside (!side) (goal.count (!side) - 1 - t) (by omega)
    cases side <;> exact this
  · have both := And.intro (place false t left) (place true u right)
    simp only [Bool.not_false, Bool.not_true] at both ⊢
    exact (sequence.labels _ _ (by omega) (by omega)).trans (decide_eq_decide.mpr (by omega))

end Halfgraph
