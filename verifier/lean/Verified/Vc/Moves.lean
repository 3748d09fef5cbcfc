import Std.Data.HashMap
import Verified.Marks
import Verified.Vc.Shattering

/-!
Symmetries for the enumeration. A `Move` carries the proof that it keeps shattered sets, so the
code that picks products of moves needs no proof of its own.
-/

namespace Vc

/-- The concepts and points that are left when equal ones count once. -/
structure Part where
  concepts : List Nat
  points : List Nat

def Part.Shatters (part : Part) (M : Matrix) (set : List Nat) : Prop :=
  Shattered M part.concepts set ∧ ∀ x ∈ set, x ∈ part.points

structure Move (M : Matrix) (part : Part) where
  images : Array Nat
  keeps : ∀ set, part.Shatters M set → part.Shatters M (set.map fun x => images.getD x x)

variable {M : Matrix} {part : Part}

@[inline] def Move.image (move : Move M part) (x : Nat) : Nat := move.images.getD x x

/-- As a certificate has it: a point, its image, and whether the labels are flipped. -/
abbrev Symmetry := List (Nat × Nat × Bool)

/-- None unless each concept has an image. -/
def Move.checked (I : Index M) (part : Part) (symmetry : Symmetry) : Option (Move M part) :=
  let images := symmetry.foldl (fun images (x, y, _) => images.setIfInBounds x y) (Array.range M.points)
  let flips := Marks.ofList ((symmetry.filter (·.2.2)).map (·.1))
  let moved := part.points.map fun x => I.column (images.getD x x)
  let unmoved := part.points.map I.column
  let shown := Std.HashSet.ofList (part.concepts.map fun g => moved.map (·.marks.has g))
  if accepted : moved.all (part.points.contains ·.point) &&
      part.concepts.all fun h => shown.contains (unmoved.map fun column => column.marks.has h ^^ flips.has column.point)
  then some ⟨images, fun set ⟨shattered, within⟩ => by
    simp only [Bool.and_eq_true, List.all_eq_true, List.contains_iff_mem, moved, unmoved, shown, Column.has_eq,
      Std.HashSet.contains_ofList, List.mem_map, List.map_map, List.map_inj_left, Function.comp] at accepted
    refine ⟨shattered.map _ flips.has fun h member => ?_, List.forall_mem_map.mpr fun x listed => ?_⟩
    · exact (accepted.2 h member).imp fun g own => ⟨own.1, fun x listed => own.2 x (within x listed)⟩
    · exact accepted.1 _ ⟨x, within x listed, rfl⟩⟩
  else none

def Move.andThen (first second : Move M part) : Move M part where
  images := (Array.range (max first.images.size second.images.size)).map fun x => second.image (first.image x)
  keeps set shatters := by
    have both := second.keeps _ (first.keeps set shatters)
    rw [List.map_map] at both
    refine Eq.subst (List.map_congr_left fun x _ => ?_) both
    by_cases inside : x < max first.images.size second.images.size
    · simp [Move.image, inside]
    · have ⟨_, _⟩ := Nat.max_le.mp (Nat.le_of_not_lt inside)
      simp [*]

/-- For each point of the orbit of `home`, a move that takes it a step towards `home`. -/
def waysHome (moves : List (Move M part)) (home : Nat) : Std.HashMap Nat (Move M part) := Id.run do
  let sources := moves.map fun move => (move, Std.HashMap.ofList (part.points.map fun x => (move.image x, x)))
  let mut ways := {}
  let mut reached := [home]
  while !reached.isEmpty do
    let last := reached
    reached := []
    for y in last do
      for (move, source) in sources do
        let x := source.getD y y
        unless x == home || ways.contains x do
          ways := ways.insert x move
          reached := x :: reached
  return ways

/-- Some scrambled products of the moves, each followed by the way that takes `home` back. -/
def stabilising (moves : List (Move M part)) (home : Nat) : List (Move M part) := Id.run do
  if moves.all (·.image home == home) then return moves
  let first :: _ := moves | return []
  let ways := waysHome moves home
  let mut random := mkStdGen home
  let mut mixed := moves.toArray
  let mut running := first
  let mut found := []
  for _ in [:6] do
    for _ in [:4] do
      let (one, next) := randNat random 0 (mixed.size - 1)
      let (other, next) := randNat next 0 (mixed.size - 1)
      random := next
      let factor := mixed.getD other first
      if one != other then mixed := mixed.modify one (·.andThen factor)
      running := running.andThen (mixed.getD one first)
    let mut product := running
    for _ in [:ways.size] do
      let some way := ways[product.image home]? | break
      product := product.andThen way
    if part.points.any (fun x => product.image x != x) && !found.any (·.images == product.images) then
      found := product :: found
  return found

end Vc
