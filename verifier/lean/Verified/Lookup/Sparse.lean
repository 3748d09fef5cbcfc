import Verified.Lookup.Checker
import Verified.Index

/-! A `Lookup` from lists and hash sets, which suits compiled code. -/

namespace Lines

def tally (counts : Array Nat) (line : List Nat) : Array Nat :=
  line.foldl (fun counts x => counts.modify x (· + 1)) counts

theorem tally_at {counts line x} : (tally counts line)[x]? = counts[x]?.map (· + line.count x) := by
  induction line generalizing counts with
  | nil => simp [tally]
  | cons y _ rest =>
    refine (rest (counts := counts.modify y (· + 1))).trans ?_
    cases found : counts[x]? <;> grind

def ones (rows : Lines) (space : List Nat) (counts : Array Nat) : Array Nat :=
  space.foldl (fun counts h => tally counts (rows.line h)) counts

theorem ones_at {rows : Lines} {space counts x} (distinct : ∀ h, (rows.line h).Nodup) :
    (ones rows space counts)[x]? = counts[x]?.map (· + space.countP (x ∈ rows.line ·)) := by
  induction space generalizing counts with
  | nil => simp [ones]
  | cons h _ rest =>
    refine (rest (counts := tally counts (rows.line h))).trans ?_
    have := (distinct h).count (a := x)
    rw [tally_at]
    cases counts[x]? <;> grind

def balanced (rows : Lines) (points : List Nat) (width : Nat) (space : List Nat) (need : Nat) : List Nat :=
  let size := space.length
  if size < 2 * need then [] else
    let counts := ones rows space (.replicate width 0)
    points.filter fun x => need ≤ counts.getD x 0 && need + counts.getD x 0 ≤ size

end Lines

open Lines in
def Index.lookup {M} (I : Index M) : Lookup M :=
  let columnSets := I.columns.map Std.HashSet.ofList
  have holds h x : has columnSets x h = decide (x ∈ I.rows.line h) := by
    have := I.mem_row h x
    have := I.mem_column h x
    grind [has_iff]
  { holds h x := has columnSets x h
    same h g := h == g || I.rows.line h == I.rows.line g
    balanced := I.rows.balanced (List.range M.points) M.points
    holds_eq := by grind [I.mem_row]
    same_holds := by grind
    mem_balanced space need x range sides := by
      have counted := ones_at (space := space) (counts := .replicate M.points 0) (x := x) I.nodup_row
      have total := List.length_eq_countP_add_countP (fun h => decide (x ∈ I.rows.line h)) (l := space)
      have ones := sides true
      have zeros := sides false
      simp only [holds, ← List.countP_eq_length_filter, beq_true, beq_false] at ones zeros
      simp only [decide_eq_true_eq, decide_not] at total
      simp [Lines.balanced, Array.getD_eq_getD_getElem?, counted, range]
      omega }
