import Verified.Halfgraph.Ladder
import Verified.Marks

/-!
A plain search for a chain, by its points from the front.

`ahead` has the concepts that hold all points chosen so far. Each place that was passed has a pool
of the concepts that fit it, and every later point must be missing from one of those.
-/

namespace Halfgraph
variable {M : Matrix}

/-- A point that may come later, and how many concepts ahead hold it. -/
structure Candidate (M : Matrix) where
  column : Column M
  ones : Nat

def candidatesIn (ahead : List Nat) (columns : List (Column M)) : List (Candidate M) :=
  let size := ahead.length
  columns.filterMap fun column =>
    let ones := ahead.countP (column.marks.has ·)
    if 0 < ones ∧ ones < size then some ⟨column, ones⟩ else none

/-- The points of a chain are held by 1, 2, .. and `more` of its concepts. -/
def haveRoom (candidates : List (Candidate M)) (more : Nat) : Bool :=
  (List.range more).all fun fewer => candidates.hasAtLeast (more - fewer ≤ ·.ones) (fewer + 1)

def fitting (pools : List (List Nat)) (candidates : List (Candidate M)) : List (Candidate M) :=
  candidates.filter fun candidate => pools.all (·.any (!candidate.column.marks.has ·))

/-- Whether `more` further points may make a chain whose pools pass the test `closes`.
The pools are put off, as most calls end before they need them. -/
def mayExtend (closes : List (List Nat) → Bool) (ahead : List Nat) (pools : Unit → List (List Nat))
    (columns : List (Column M)) : Nat → Bool
  | 0 => closes (ahead :: pools ())
  | more + 1 =>
    ahead.hasAtLeast (fun _ => true) (more + 2) &&
      let counted := candidatesIn ahead columns
      haveRoom counted (more + 1) &&
        let pools := pools ()
        let left := fitting pools counted
        haveRoom left (more + 1) &&
          let columns := left.map (·.column)
          left.any fun ⟨pivot, ones⟩ => more < ones &&
            mayExtend closes (ahead.filter (pivot.marks.has ·))
              (fun _ => (ahead :: pools).map (·.filter (!pivot.marks.has ·))) columns more

def noneEmpty (pools : List (List Nat)) : Bool := pools.all (!·.isEmpty)

/-- Whether these concepts and points may hold a half-graph of size `upper + 1`. Without its first
point an `le` is a chain, and so is an `lt` without its last. -/
def mayExceed (concepts : List Nat) (columns : List (Column M)) (upper : Nat) : Convention → Bool
  | .chain => mayExtend noneEmpty concepts (fun _ => []) columns (upper + 1)
  | .le => columns.any fun first =>
    mayExtend noneEmpty (concepts.filter (first.marks.has ·)) (fun _ => []) columns upper
  | .lt =>
    let closes pools := columns.any fun last => pools.all (·.any (!last.marks.has ·))
    mayExtend closes concepts (fun _ => []) columns upper

/-- Equal rows count once, and so do equal columns. -/
def searchRefutes (I : Index M) (convention : Convention) (upper : Nat) : Bool :=
  let concepts := (List.range M.concepts).distinctBy I.rows.line
  let points := (List.range M.points).distinctBy I.columns.line
  points.length ≤ upper || !mayExceed concepts (I.shortestFirst points) upper convention

end Halfgraph
