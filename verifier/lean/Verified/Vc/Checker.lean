import Verified.Orbits
import Verified.Vc.Moves

/-!
The enumeration of shattered sets. The chosen points cut the concepts into cells, and a further
point must split each cell evenly enough for the points that are still to come.

The cell with no ones is left out until the end, as in a sparse matrix it is large and tells little.
-/

namespace Vc
variable {M : Matrix} {part : Part}

def splitting (need : Nat) (cell : List Nat) (candidates : List (Column M)) : List (Column M) :=
  candidates.filter fun column =>
    cell.hasAtLeast (column.marks.has ·) need && cell.hasAtLeast (!column.marks.has ·) need

/-- The cells, and the points that can still be chosen. -/
structure Node (M : Matrix) where
  cells : List (List Nat)
  candidates : List (Column M)

/-- None if fewer than `more` candidates split the new cell. -/
def Node.addCell (node : Node M) (more need : Nat) (cell : List Nat) : Option (Node M) :=
  if cell.hasAtLeast (fun _ => true) (2 * need) then
    let left := splitting need cell node.candidates
    if left.length < more then none else some ⟨cell :: node.cells, left⟩
  else none

def Node.addHalves (node : Node M) (more need : Nat) (pivot : Column M) : List (List Nat) → Option (Node M)
  | [] => some node
  | cell :: rest =>
    (node.addCell more need (cell.filter (pivot.marks.has ·))).bind fun node =>
      (node.addCell more need (cell.filter (!pivot.marks.has ·))).bind (addHalves · more need pivot rest)

def lacksAll (chosen : List (Column M)) (h : Nat) : Bool := chosen.all (!·.marks.has h)

/-- The node after choosing `pivot`, with its smallest cells first. None if it has no room for
`more` further points. -/
def Node.choose (node : Node M) (concepts : Marks) (chosen : List (Column M)) (pivot : Column M) (more : Nat) :
    Option (Node M) :=
  let need := 2 ^ more / 2
  (Node.addHalves ⟨[], node.candidates⟩ more need pivot node.cells).bind fun halved =>
    (halved.addCell more need (pivot.holders.filter fun h => concepts.has h && lacksAll chosen h)).map fun next =>
      ⟨((next.cells.map fun cell => (cell.length, cell)).mergeSort (·.1 ≤ ·.1)).map (·.2), next.candidates⟩

/-- Tries each candidate with `more` of the later ones, and then forgets its whole orbit. -/
@[specialize] def refutesEach (refutes : Column M → List (Column M) → Bool) (moves : List (Move M part)) (more : Nat) :
    Nat → List (Column M) → Bool
  | _, [] => true
  | 0, _ => false
  | fuel + 1, pivot :: rest =>
    rest.length < more ||
      refutes pivot rest && refutesEach refutes moves more fuel (wholeOrbits (·.point) (moves.map (·.image)) rest)

/-- No `more` of the candidates make a shattered set with the chosen points. -/
def refutes (concepts : Marks) (chosen : List (Column M)) (moves : List (Move M part)) (node : Node M) : Nat → Bool
  | 0 => node.cells.any (·.isEmpty) || !part.concepts.any (lacksAll chosen)
  | more + 1 =>
    let moves := moves.filter fun move => chosen.all fun column => move.image column.point == column.point
    let refutesPivot pivot rest :=
      (Node.choose ⟨node.cells, rest⟩ concepts chosen pivot more).all fun next =>
        refutes concepts (pivot :: chosen) (stabilising moves pivot.point) next more
    refutesEach refutesPivot moves more node.candidates.length node.candidates

/-- The concepts that differ from the first one at this point. Opposite columns share them. -/
def differing (I : Index M) (x : Nat) : List Nat :=
  if (I.columns.line x).contains 0 then
    let column := I.column x
    (List.range M.concepts).filter (!column.marks.has ·)
  else I.columns.line x

/-- Of the points with `need` ones, the first of each group with equal or opposite columns. -/
def Part.of (I : Index M) (need : Nat) : Part :=
  let points := ((List.range M.points).filter fun x => need ≤ (I.columns.line x).length).distinctBy (differing I)
  let kept := Marks.ofList points
  ⟨(List.range M.concepts).distinctBy fun h => (I.rows.line h).filter kept.has, points⟩

def checkUpper (I : Index M) (upper : Nat) (symmetries : List Symmetry) : Bool :=
  M.concepts.log2 ≤ upper ||
    -- A symmetry may flip a column, and so needs those with few ones too.
    let part := Part.of I (if symmetries.isEmpty then 2 ^ upper else 0)
    part.concepts.length.log2 ≤ upper ||
      (symmetries.mapM (Move.checked I part)).any fun moves =>
        refutes (.ofList part.concepts) [] moves ⟨[], I.shortestFirst part.points⟩ (upper + 1)

end Vc
