import Verified.Halfgraph.Sequence
import Verified.Marks

/-! A matrix as seen from either side, and two ways to make a goal smaller. -/

namespace Halfgraph

structure View (M : Matrix) where
  ones : Side → Nat → List Nat
  marks : Side → Nat → Marks
  mem_ones : ∀ side i j, j ∈ ones side i ↔ label M side i j = true
  has_eq : ∀ side i j, (marks side i).has j = label M side i j
  nodup_ones : ∀ side i, (ones side i).Nodup

variable {M : Matrix}

/-- The marks of a line are made when they are first needed. -/
def View.of (I : Index M) : View M :=
  let lazily (lines : Lines) := lines.map fun line => Thunk.mk fun _ => Marks.ofList line
  let rows := lazily I.rows
  let columns := lazily I.columns
  let ones (side : Side) := (if side then I.columns else I.rows).line
  have mem_ones side i j : j ∈ ones side i ↔ label M side i j = true := by
    cases side <;> simp [ones, label, I.mem_row, I.mem_column]
  have marks_eq (lines : Lines) (i : Nat) :
      ((lazily lines)[i]?.map (·.get)).getD (.ofList []) = .ofList (lines.line i) := by
    cases found : lines[i]? <;> simp [lazily, Lines.line, found, Thunk.get]
  { ones, mem_ones
    marks side i := ((if side then columns else rows)[i]?.map (·.get)).getD (.ofList [])
    nodup_ones side i := by cases side <;> simp [ones, I.nodup_row, I.nodup_column]
    has_eq side i j := by
      rw [Bool.eq_iff_iff, ← mem_ones]
      cases side <;> simp [rows, columns, marks_eq, ones] }

namespace View
variable (view : View M)

def dual : View M.dual where
  ones side := view.ones (!side)
  marks side := view.marks (!side)
  mem_ones side i j := by cases side <;> exact view.mem_ones _ i j
  has_eq side i j := by cases side <;> exact view.has_eq _ i j
  nodup_ones side := view.nodup_ones (!side)

def column (x : Nat) : Column M := ⟨x, view.ones true x, view.marks true x, view.has_eq true x, view.mem_ones true x⟩

/-- What is left if one of these lines stands at an end. -/
def after (goal : Goal) (atBack : Bool) (lines : List Nat) : Goal :=
  let side := goal.endSide atBack
  let marks := lines.map (view.marks side)
  goal.shortened atBack ((goal.lines (!side)).filter fun j => marks.any (·.has j == (side ^^ atBack)))

/-- Each line of a side, with its ones among the goal's lines. It goes through the shorter list. -/
def traces (goal : Goal) (side : Side) : List (Nat × List Nat) :=
  let across := goal.lines (!side)
  let (size, present) := (across.length, Marks.ofList across)
  (goal.lines side).map fun i =>
    let ones := view.ones side i
    if ones.hasAtLeast (fun _ => true) size then
      let marks := view.marks side i
      (i, across.filter (marks.has ·))
    else (i, ones.filter (present.has ·))

/-- The first of each group of equal lines. A sequence can use any of them for the others. -/
def withoutTwins (goal : Goal) : Goal :=
  let firsts side := ((view.traces goal side).distinctBy (·.2)).map (·.1)
  { goal with concepts := firsts false, points := firsts true }

end View

variable {view : View M} {goal : Goal}

theorem IsSequence.after {line lines} (sequence : IsSequence M goal line) (positive : 0 < goal.length) (atBack)
    (listed : line (goal.endSide atBack) (goal.endIndex atBack) ∈ lines) : (view.after goal atBack lines).Met M :=
  sequence.shortened positive atBack fun j inside fits => List.mem_filter.mpr
    ⟨inside, List.any_eq_true.mpr ⟨_, List.mem_map_of_mem listed, by simp [view.has_eq, fits]⟩⟩

theorem View.traces_eq (view : View M) (goal side) : ∃ trace : Nat → List Nat,
    view.traces goal side = (goal.lines side).map (fun i => (i, trace i)) ∧
      (∀ i j, j ∈ trace i ↔ j ∈ goal.lines (!side) ∧ label M side i j = true) ∧
      ∀ i, (trace i).length ≤ (goal.lines (!side)).countP (label M side i ·) := by
  refine ⟨fun i => if (view.ones side i).hasAtLeast (fun _ => true) (goal.lines (!side)).length then
    (goal.lines (!side)).filter (view.marks side i).has
    else (view.ones side i).filter (Marks.ofList (goal.lines (!side))).has,
    List.map_congr_left (by grind), fun i j => ?_, fun i => ?_⟩ <;> dsimp only
  · split <;> simp [view.has_eq, view.mem_ones, and_comm]
  · split <;> rw [← List.countP_eq_length_filter]
    · exact List.countP_mono_left (by simp [view.has_eq])
    · exact (view.nodup_ones side i).countP_le (by simp +contextual [view.mem_ones])

theorem Goal.Met.withoutTwins (met : goal.Met M) : (view.withoutTwins goal).Met M := by
  have twins side i : ∃ twin, i ∈ goal.lines side →
      twin ∈ (view.withoutTwins goal).lines side ∧ twin ∈ goal.lines side ∧
      ∀ j ∈ goal.lines (!side), label M side twin j = label M side i j := by
    by_cases inside : i ∈ goal.lines side
    case neg => exact ⟨i, fun _ => by contradiction⟩
    obtain ⟨trace, listed, mem_trace, _⟩ := view.traces_eq goal side
    obtain ⟨twin, kept, equal⟩ :=
      List.distinctBy_covers (key := (·.2)) (x := (i, trace i)) (list := view.traces goal side)
      (listed ▸ List.mem_map_of_mem inside)
    obtain ⟨twin, own, rfl⟩ := List.mem_map.mp (listed ▸ List.mem_of_mem_distinctBy kept)
    refine ⟨twin, fun _ => ⟨by cases side <;> exact List.mem_map_of_mem kept, own, fun j _ => ?_⟩⟩
    have := And.intro (mem_trace twin j) (mem_trace i j)
    grind
  obtain ⟨twin, twins⟩ := Classical.axiomOfChoice fun side => Classical.axiomOfChoice (twins side)
  refine met.elim fun _ sequence => ⟨_, sequence.map twin rfl rfl (fun side i inside => (twins side i inside).1) ?_⟩
  intro h concept x point
  exact ((twins false h concept).2.2 _ (twins true x point).2.1).trans ((twins true x point).2.2 h concept)

end Halfgraph
