import Verified.Index
import Verified.Lists

/-! Sets of numbers that a search can ask about quickly. -/

inductive Marks where
  /-- A byte for each number. -/
  | dense (bytes : ByteArray)
  | sparse (members : Std.HashSet Nat)

namespace Marks

@[inline] def isSet (bytes : ByteArray) (i : Nat) : Bool :=
  if inside : i < bytes.size then bytes[i] != 0 else false

@[inline] def has : Marks → Nat → Bool
  | .dense bytes, i => isSet bytes i
  | .sparse members, i => members.contains i

def zeros (size : Nat) : ByteArray := size.repeat (·.push 0) (.emptyWithCapacity size)

/-- Bytes are quicker, but a very thin set would waste too many. -/
def ofList (members : List Nat) : Marks :=
  let size := members.foldl max 0 + 1
  if size ≤ 1024 * members.length then .dense (members.foldl (·.set! · 1) (zeros size))
  else .sparse (.ofList members)

theorem isSet_iff {bytes i} : isSet bytes i = true ↔ ∃ byte, bytes.data[i]? = some byte ∧ byte ≠ 0 := by
  by_cases inside : i < bytes.size <;> simp [isSet, inside, ByteArray.getElem_eq_getElem_data]

theorem data_zeros (size) : (zeros size).data = .replicate size 0 := by
  induction size with
  | zero => rfl
  | succ _ fewer => exact (congrArg (·.push 0) fewer).trans Array.replicate_succ.symm

theorem data_set (members : List Nat) (bytes : ByteArray) (i : Nat) :
    (members.foldl (·.set! · 1) bytes).data[i]? = bytes.data[i]?.map (if i ∈ members then 1 else ·) := by
  induction members generalizing bytes with
  | nil => simp
  | cons x _ rest =>
    have : (bytes.set! x 1).data = bytes.data.setIfInBounds x 1 := rfl
    rw [List.foldl_cons, rest, this]
    grind

theorem le_foldl_max {members : List Nat} {start i} (member : i ∈ members ∨ i ≤ start) :
    i ≤ members.foldl max start := by
  induction members generalizing start <;> grind

@[simp] theorem has_ofList {members i} : (ofList members).has i = true ↔ i ∈ members := by
  have := @le_foldl_max members 0 i
  unfold ofList
  simp only
  split
  · simp only [has, isSet_iff, data_set, data_zeros]
    by_cases member : i ∈ members
    · simp [member, Nat.lt_add_one_of_le (this (.inl member))]
    · simp [member, Array.getElem?_replicate]
  · simp [has]

end Marks

/-- A column as a search uses it: the concepts that hold the point, as a list and as marks. -/
structure Column (M : Matrix) where
  point : Nat
  holders : List Nat
  marks : Marks
  has_eq : ∀ h, marks.has h = M.entry h point
  mem_holders : ∀ h, h ∈ holders ↔ M.entry h point = true

/-- Each of the points has a column. -/
def Column.Cover {M} (columns : List (Column M)) (points : List Nat) : Prop :=
  ∀ x ∈ points, ∃ column ∈ columns, column.point = x

theorem Column.Cover.length_le {M} {columns : List (Column M)} {points} (cover : Cover columns points)
    (distinct : points.Nodup) : points.length ≤ columns.length := by
  simpa using distinct.length_le (all := columns.map (·.point)) (by simpa [Cover] using cover)

def Index.column {M} (I : Index M) (x : Nat) : Column M where
  point := x
  holders := I.columns.line x
  marks := .ofList (I.columns.line x)
  has_eq h := Bool.eq_iff_iff.mpr (Marks.has_ofList.trans (I.mem_column h x))
  mem_holders h := I.mem_column h x

/-- A column for each point, with the shortest first. Searches take them in this order, so that the
sets of concepts are small from the start. -/
def Index.shortestFirst {M} (I : Index M) (points : List Nat) : List (Column M) :=
  let sized := points.map fun x => ((I.columns.line x).length, I.column x)
  (sized.mergeSort (·.1 ≤ ·.1)).map (·.2)

theorem Index.mem_shortestFirst {M} {I : Index M} {points x} (member : x ∈ points) :
    ∃ column ∈ I.shortestFirst points, column.point = x :=
  ⟨I.column x, by simpa [shortestFirst] using ⟨_, x, member, rfl, rfl⟩, rfl⟩
