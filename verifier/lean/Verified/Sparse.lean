import Std.Data.HashSet
import Verified.Soundness

/-! A matrix as lists and hash sets, which suits compiled code. -/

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
def Lookup.ofLines (M : Matrix) (rows columns : Lines)
    (right : ∀ h x, M.entry h x = true ↔ x ∈ rows.line h)
    (columnSets : Array (Std.HashSet Nat)) (sets : columnSets = columns.map .ofList)
    (forth : mirrored rows (columns.map .ofList) = true)
    (back : mirrored columns (rows.map .ofList) = true) : Lookup M :=
  have holds h x : has columnSets x h = decide (x ∈ rows.line h) := by
    have := (mirrored_sound forth h).2 x
    have := (mirrored_sound back x).2 h
    grind [has_iff]
  { holds h x := has columnSets x h
    same h g := h == g || rows.line h == rows.line g
    balanced := rows.balanced (List.range M.points) M.points
    holds_eq := by grind
    same_holds := by grind
    mem_balanced space need x range sides := by
      have counted := ones_at (rows := rows) (space := space) (counts := .replicate M.points 0) (x := x)
        fun h => (mirrored_sound forth h).1
      have total := List.length_eq_countP_add_countP (fun h => decide (x ∈ rows.line h)) (l := space)
      have ones := sides true
      have zeros := sides false
      simp only [holds, ← List.countP_eq_length_filter, beq_true, beq_false] at ones zeros
      simp only [decide_eq_true_eq, decide_not] at total
      simp [Lines.balanced, Array.getD_eq_getD_getElem?, counted, range]
      omega }

/-- The matrix that a claim is about. -/
def Matrix.asked (points : Nat) (rows : List (List Nat)) (dual : Bool) : Matrix :=
  if dual then (Matrix.ofRows points rows).dual else .ofRows points rows

open Lines in
/-- None if some row is not increasing, or has a point out of range. -/
def Lookup.sparse (points : Nat) (listed : List (List Nat)) (dual : Bool) :
    Option (Lookup (.asked points listed dual)) :=
  let rows : Lines := listed.toArray
  let columns := rows.transpose points
  let rowSets := rows.map Std.HashSet.ofList
  let columnSets := columns.map Std.HashSet.ofList
  if both : mirrored rows columnSets = true ∧ mirrored columns rowSets = true then
    have right h x : (Matrix.ofRows points listed).entry h x = true ↔ x ∈ rows.line h := by
      simp [Matrix.ofRows, line, rows]
    match dual with
    | false => some (.ofLines _ rows columns right columnSets rfl both.1 both.2)
    | true => some (.ofLines _ columns rows
      (fun h x => (right x h).trans ⟨(mirrored_sound both.1 x).2 h, (mirrored_sound both.2 h).2 x⟩)
      rowSets rfl both.2 both.1)
  else none

/-- What the executable runs. `complete` may be any function at all: it only supplies evidence. -/
def verdict (points : Nat) (rows : List (List Nat)) (dual : Bool) (claim : Claim)
    (complete : Lookup (.asked points rows dual) → Except String Evidence) : Except String Unit :=
  match Lookup.sparse points rows dual with
  | none => .error "the rows are not increasing lists of points"
  | some lookup => match complete lookup with
    | .error reason => .error reason
    | .ok evidence => if lookup.check evidence claim then .ok () else .error "the evidence does not show the claim"

/-- **The executable accepts only what is true.** -/
theorem verdict_sound {points rows dual claim complete}
    (accepted : verdict points rows dual claim complete = .ok ()) : claim.Holds (.asked points rows dual) := by
  unfold verdict at accepted
  repeat' split at accepted
  all_goals first | exact Lookup.check_sound ‹_› | contradiction
