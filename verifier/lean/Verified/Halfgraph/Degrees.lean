import Verified.Halfgraph.View

/-!
The degree test. Each place of a sequence needs a line of its own with so many ones and zeros.
So for any numbers of ones and zeros, the lines that have them are as many as the places that
need them, or more.
-/

namespace Halfgraph
variable {M : Matrix}

/-- The numbers of ones and of zeros. -/
abbrev Degree := Nat × Nat

def Degree.ofOnes (length ones : Nat) : Degree := (ones, length - ones)

def degreesFit (needed present : List Degree) : Bool :=
  needed.all fun (ones, _) =>
    let needed := needed.filter (ones ≤ ·.1)
    let present := present.filter (ones ≤ ·.1)
    needed.all fun (_, zeros) => present.hasAtLeast (zeros ≤ ·.2) (needed.countP (zeros ≤ ·.2))

def Goal.neededDegrees (goal : Goal) (side : Side) : List Degree :=
  let others := goal.count (!side)
  (List.range (goal.count side)).map fun t =>
    .ofOnes others ((List.range others).countP fun u => side ^^ decide (goal.place (!side) u < goal.place side t))

def sideFits (view : View M) (goal : Goal) (side : Side) : Bool :=
  let across := (goal.lines (!side)).length
  degreesFit (goal.neededDegrees side) ((view.traces goal side).map fun trace => .ofOnes across trace.2.length)

def Goal.hasEnoughLines (goal : Goal) : Bool := [false, true].all fun side => goal.count side ≤ (goal.lines side).length

/-- Equal lines count once. -/
def degreesAllow (view : View M) (goal : Goal) : Bool :=
  goal.hasEnoughLines &&
    let goal := view.withoutTwins goal
    goal.hasEnoughLines && sideFits view goal false && sideFits view goal true

variable {view : View M} {goal : Goal}

theorem Goal.Met.hasEnoughLines (met : goal.Met M) : goal.hasEnoughLines = true :=
  met.elim fun _ sequence => List.all_eq_true.mpr fun side _ => decide_eq_true (sequence.count_le side)

theorem sub_countP (list : List Nat) (test : Nat → Bool) : list.length - list.countP test = list.countP (!test ·) := by
  have := List.length_eq_countP_add_countP test (l := list)
  simp at this
  omega

theorem sideFits_complete (met : goal.Met M) (side) : sideFits view goal side = true := by
  obtain ⟨line, sequence⟩ := met
  obtain ⟨trace, listed, mem_trace, short⟩ := view.traces_eq goal side
  simp only [sideFits, degreesFit, listed, Goal.neededDegrees, List.all_eq_true, List.hasAtLeast_iff,
    List.countP_filter, List.countP_map]
  refine fun _ _ _ _ => (sequence.apart side).countP_le fun t own => ?_
  rw [Goal.lt_count] at own
  have each u (below : u < goal.count (!side)) :=
    And.intro (sequence.inside _ u (Goal.lt_count.mp below)) (sequence.label_eq side own (Goal.lt_count.mp below))
  let needs u := side ^^ decide (goal.place (!side) u < goal.place side t)
  have ones := (sequence.apart (!side)).countP_le (p := needs) (all := trace (line side t)) (q := fun _ => true)
    fun u below _ => by simp_all [needs, each u below]
  have zeros := (sequence.apart (!side)).countP_le (p := (!needs ·)) (all := goal.lines (!side))
    (q := (!label M side (line side t) ·)) fun u below lacks => ⟨(each u below).1, (each u below).2 ▸ lacks⟩
  have : _ ≤ List.countP (label M side (line side t)) _ := short (line side t)
  simp only [← sub_countP, List.countP_true, List.length_range, needs] at ones zeros
  exact fun needed => ⟨sequence.inside side t own, Bool.and_eq_true_iff.mpr
    ⟨decide_eq_true (Nat.le_trans (of_decide_eq_true (Bool.and_eq_true_iff.mp needed).1)
      (by dsimp only [Degree.ofOnes]; omega)),
      decide_eq_true (Nat.le_trans (of_decide_eq_true (Bool.and_eq_true_iff.mp needed).2) ones)⟩⟩

theorem degreesAllow_complete (met : goal.Met M) : degreesAllow view goal = true := by
  have fewer := met.withoutTwins (view := view)
  simp [degreesAllow, met.hasEnoughLines, fewer.hasEnoughLines, sideFits_complete fewer]

end Halfgraph
