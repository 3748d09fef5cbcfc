import Std.Data.HashSet
import Verified.Definitions

/-! A matrix as the lists of its ones, by rows and by columns. -/

/-- For each row, its points; or for each column, its concepts. -/
abbrev Lines := Array (List Nat)

def increasing : List Nat → Bool
  | a :: b :: rest => a < b && increasing (b :: rest)
  | _ => true

theorem increasing_pairwise {line} (accepted : increasing line = true) : line.Pairwise (· < ·) := by
  fun_induction increasing line with
  | case1 a b rest later =>
    obtain ⟨first, others⟩ := Bool.and_eq_true_iff.mp accepted
    have sorted := later others
    have := (List.pairwise_cons.mp sorted).1
    exact List.pairwise_cons.mpr ⟨by grind, sorted⟩
  | case2 line _ => match line with
    | [] | [_] => simp
    | _ :: _ :: _ => grind

namespace Lines

def line (lines : Lines) (i : Nat) : List Nat := lines[i]?.getD []

@[inline] def has (sets : Array (Std.HashSet Nat)) (i member : Nat) : Bool :=
  if inside : i < sets.size then sets[i].contains member else false

theorem has_iff {lines : Lines} {i member} :
    has (lines.map .ofList) i member = true ↔ member ∈ lines.line i := by
  by_cases inside : i < lines.size <;> simp [has, line, inside]

/-- Not trusted: `mirrored` checks it. -/
def transpose (lines : Lines) (width : Nat) : Lines :=
  lines.size.foldRev (init := .replicate width []) fun i _ others =>
    (lines.line i).foldl (fun others j => others.modify j (i :: ·)) others

def mirrored (lines : Lines) (others : Array (Std.HashSet Nat)) : Bool :=
  (List.range lines.size).all fun i => increasing (lines.line i) && (lines.line i).all (has others · i)

theorem mirrored_sound {lines others : Lines} (accepted : mirrored lines (others.map .ofList) = true) (i) :
    (lines.line i).Nodup ∧ ∀ j ∈ lines.line i, i ∈ others.line j := by
  by_cases inside : i < lines.size
  · have own := List.all_eq_true.mp accepted i (List.mem_range.mpr inside)
    simp only [Bool.and_eq_true, List.all_eq_true, has_iff] at own
    exact ⟨(increasing_pairwise own.1).imp Nat.ne_of_lt, own.2⟩
  · simp [line, inside]

end Lines

structure Index (M : Matrix) where
  rows : Lines
  columns : Lines
  mem_row : ∀ h x, x ∈ rows.line h ↔ M.entry h x = true
  mem_column : ∀ h x, h ∈ columns.line x ↔ M.entry h x = true
  nodup_row : ∀ h, (rows.line h).Nodup
  nodup_column : ∀ x, (columns.line x).Nodup

def Index.dual {M} (I : Index M) : Index M.dual where
  rows := I.columns
  columns := I.rows
  mem_row h x := I.mem_column x h
  mem_column h x := I.mem_row x h
  nodup_row := I.nodup_column
  nodup_column := I.nodup_row

open Lines in
def Index.ofRows (points : Nat) (listed : List (List Nat)) : Except String (Index (.ofRows points listed)) :=
  let rows : Lines := listed.toArray
  let columns := rows.transpose points
  if both : mirrored rows (columns.map .ofList) = true ∧ mirrored columns (rows.map .ofList) = true then
    have forth := mirrored_sound both.1
    have back := mirrored_sound both.2
    have mem_row h x : x ∈ rows.line h ↔ (Matrix.ofRows points listed).entry h x = true := by
      simp [Matrix.ofRows, line, rows]
    .ok {
      rows, columns, mem_row
      mem_column h x := .trans ⟨(back x).2 h, (forth h).2 x⟩ (mem_row h x)
      nodup_row h := (forth h).1
      nodup_column x := (back x).1 }
  else .error "the rows are not increasing lists of points"
