import Std.Data.HashMap
import Verified.Halfgraph.Degrees
import Verified.Halfgraph.Places
import Verified.Halfgraph.Search
import Verified.Orbits

/-!
The evidence `ends`: the choices of a failed search from the ends of a sequence. Each node gets a
goal from the nodes before it, and settles it or sends smaller goals on. None may be left at the end.
-/

namespace Halfgraph
variable {M : Matrix}

/-- If one of these lines stands at the end, what is left is the business of `child`. -/
structure Case where
  child : Nat
  lines : List Nat

inductive Rule where
  | cases (atBack : Bool) (cases : List Case)
  /-- A symmetry lists the images of the goal's points. -/
  | casesAtPlaces (atBack : Bool) (cases : List Case) (symmetries : List (List Nat))
  | narrowing (child : Option Nat)
  | enumeration (side : Side)

structure Node where
  length : Nat
  rule : Rule

structure Symmetry where
  concepts : Std.HashMap Nat Nat
  points : Std.HashMap Nat Nat

def Symmetry.image (symmetry : Symmetry) (side : Side) (i : Nat) : Nat :=
  (if side then symmetry.points else symmetry.concepts).getD i i

/-- Not trusted: `isSymmetry` checks it. -/
def Symmetry.ofImages (view : View M) (goal : Goal) (images : List Nat) : Symmetry :=
  let pattern (points : List Nat) (h : Nat) := points.map (view.marks false h).has
  let showing := Std.HashMap.ofList (goal.concepts.map fun g => (pattern images g, g))
  ⟨.ofList (goal.concepts.map fun h => (h, showing.getD (pattern goal.points h) h)), .ofList (goal.points.zip images)⟩

def isSymmetry (view : View M) (goal : Goal) (symmetry : Symmetry) : Bool :=
  let staysInside side :=
    let present := Marks.ofList (goal.lines side)
    (goal.lines side).all fun i => present.has (symmetry.image side i)
  let moved := goal.points.map fun x => (x, symmetry.image true x)
  staysInside false && staysInside true && goal.concepts.all fun h =>
    let (row, image) := (view.marks false h, view.marks false (symmetry.image false h))
    moved.all fun (x, y) => image.has y == row.has x

/-- Goals, each with the node that is to settle it. -/
abbrev Sent := List (Nat × Goal)

/-- With no child, the degree test must settle the goal. -/
def passOn (view : View M) (goal : Goal) : Option Nat → Option Sent
  | some child => some [(child, goal)]
  | none => if degreesAllow view goal then none else some []

/-- Each line that is `standing` needs a case, or one in its orbit, or must fail the degree test. -/
def branch (view : View M) (goal : Goal) (atBack : Bool) (standing : List Nat) (cases : List Case)
    (symmetries : List Symmetry) : Option Sent :=
  let side := goal.endSide atBack
  let named := Marks.ofList (cases.flatMap (·.lines))
  let standing := Marks.ofList standing
  let unanswered := wholeOrbits id (symmetries.map (·.image side)) ((goal.lines side).filter (!named.has ·))
  if 0 < goal.length && symmetries.all (isSymmetry view goal) &&
      unanswered.all fun i => !standing.has i || !degreesAllow view (view.after goal atBack [i])
  then some (cases.map fun case => (case.child, view.after goal atBack case.lines))
  else none

/-- None if the rule does not apply. -/
def Rule.apply (view : View M) (goal : Goal) : Rule → Option Sent
  | .cases atBack listed => branch view goal atBack (goal.lines (goal.endSide atBack)) listed []
  | .casesAtPlaces atBack listed symmetries => match placesOf view goal with
    | none => some []
    | some places =>
      let standing := (places.pools (goal.endSide atBack))[goal.endIndex atBack]?.getD []
      branch view goal atBack standing listed (symmetries.map (.ofImages view goal))
  | .narrowing child => match placesOf view goal with
    | none => some []
    | some places => passOn view { goal with concepts := places.concepts.union, points := places.points.union } child
  | .enumeration side => if degreesAllow view goal && searchAllows view goal side then none else some []

abbrev Pending := Std.HashMap Nat Goal

/-- A node's goal has the lines of all that are sent to it. -/
def deliver (view : View M) (nodes : Array Node) (pending : Pending) : Sent → Option Pending
  | [] => some pending
  | (child, goal) :: rest => nodes[child]?.bind fun node =>
    let new := view.withoutTwins goal
    let old := pending[child]?.getD ⟨[], [], goal.first, node.length⟩
    if old.first == goal.first && old.length ≤ goal.length then
      let both := { old with concepts := old.concepts.unite new.concepts, points := old.points.unite new.points }
      deliver view nodes (pending.insert child both) rest
    else none

def settles (view : View M) (nodes : Array Node) (pending : Pending) : List (Node × Nat) → Bool
  | [] => pending.isEmpty
  | (node, number) :: later => match pending[number]? with
    | none => false
    | some goal => match (node.rule.apply view goal).bind (deliver view nodes (pending.erase number)) with
      | none => false
      | some pending => settles view nodes pending later

def endsRefute (view : View M) (goal : Goal) (nodes : Array Node) : Bool :=
  ((passOn view goal (if nodes.isEmpty then none else some 0)).bind (deliver view nodes ∅)).any
    (settles view nodes · nodes.toList.zipIdx)

end Halfgraph
