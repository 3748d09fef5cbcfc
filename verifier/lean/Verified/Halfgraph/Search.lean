import Verified.Halfgraph.View

/-!
A plain search for a sequence, by its points from the front.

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

/-- Whether these lines may hold a sequence that starts with a concept. Without a last point, it is
a chain. -/
def mayStartWithConcept (concepts : List Nat) (columns : List (Column M)) (length : Nat) : Bool :=
  let closes pools := columns.any fun last => pools.all (·.any (!last.marks.has ·))
  length == 0 ||
    mayExtend (if length % 2 == 1 then noneEmpty else closes) concepts (fun _ => []) columns ((length - 1) / 2)

def searchByPoints (view : View M) (goal : Goal) : Bool :=
  let columns := goal.points.map view.column
  if goal.first then
    goal.length == 0 || columns.any fun first =>
      mayStartWithConcept (goal.concepts.filter (first.marks.has ·)) columns (goal.length - 1)
  else mayStartWithConcept goal.concepts columns goal.length

/-- Concepts are chosen from the back, where they hold all that is left. -/
def searchAllows (view : View M) (goal : Goal) (side : Side) : Bool :=
  if side then searchByPoints view goal else searchByPoints view.dual goal.reversed

end Halfgraph
