import Verified.Definitions

/-!
The Boolean checker for Ldim, shattered sets and half-graphs. Its recursion is structural, so
that Lean's kernel can run it too.

A certificate's strategy leaves out its sets of concepts. `Hints.lean` works them out, and this
file believes none of that.
-/

/-- What this checker can show. An exported theorem states the meaning itself. -/
inductive Claim where
  | ldim (lower upper : Nat)
  | tree (depth : Nat)
  | shatteredSet (size : Nat)
  | halfgraph (convention : Convention) (size : Nat)

def Claim.Holds (M : Matrix) : Claim → Prop
  | .ldim lower upper => LdimBetween M lower upper
  | .tree depth => ∃ t, Shatters M [] t depth
  | .shatteredSet size => HasShatteredSet M size
  | .halfgraph convention size => HasHalfgraph M convention size

/-- Quick ways to look at a matrix, with the proofs that they are right. -/
structure Lookup (M : Matrix) where
  holds : Nat → Nat → Bool
  same : Nat → Nat → Bool
  /-- In order, the points with so many of these concepts on both sides. -/
  balanced : List Nat → Nat → List Nat
  holds_eq : ∀ h x, h < M.concepts → x < M.points → holds h x = M.entry h x
  same_holds : ∀ h g x, same h g = true → x < M.points → holds h x = holds g x
  mem_balanced : ∀ space need x, x < M.points →
    (∀ label, need ≤ (space.filter (holds · x == label)).length) → x ∈ balanced space need

/-- The side of `point` with this label lies within the step `child`. -/
structure Case where
  point : Nat
  label : Bool
  child : Nat

/-- An image labels `partner` as its concept labels `point`, or the other way if `flip`. -/
structure Pair where
  point : Nat
  partner : Nat
  flip : Bool
  deriving DecidableEq

structure Map where
  target : Nat
  pairs : List Pair
  /-- For each concept, the place of its image among the concepts of the step `target`. -/
  places : List Nat

/-- Claims that the concepts in `space` have dimension at most `bound`. -/
structure Step where
  bound : Nat
  space : List Nat
  cases : List Case
  maps : List Map
  /-- Pairs of maps onto this same step. In turn, each settles its point by its partner. -/
  settling : List Pair

/-- Each claim uses only some of the fields. -/
structure Evidence where
  tree : Tree := .leaf 0
  steps : List Step := []
  /-- For each concept, the place of an equal one in the first step. -/
  places : List Nat := []
  points : List Nat := []
  concepts : List Nat := []

namespace Lookup
variable {M : Matrix} (L : Lookup M)

def side (space : List Nat) (point : Nat) (label : Bool) : List Nat :=
  space.filter (L.holds · point == label)

def checkTree (path : List (Nat × Bool)) : Tree → Nat → Bool
  | .leaf h, 0 => h < M.concepts && path.all fun step => L.holds h step.1 == step.2
  | .node x zero one, depth + 1 =>
    x < M.points && checkTree ((x, false) :: path) zero depth && checkTree ((x, true) :: path) one depth
  | _, _ => false

/-- Each of `sources` is related to the member of `targets` at its place. -/
def _root_.allPlaced (related : Nat → Nat → Bool) (targets : Array Nat) : List Nat → List Nat → Bool
  | [], _ => true
  | h :: sources, place :: places =>
    targets[place]?.any (related h) && allPlaced related targets sources places
  | _ :: _, [] => false

def fits (pairs : List Pair) (h image : Nat) : Bool :=
  pairs.all fun pair => L.holds image pair.partner == (L.holds h pair.point ^^ pair.flip)

def checkMap (space target : List Nat) (map : Map) : Bool :=
  map.pairs.all (·.partner < M.points) &&
    (L.balanced space 1).isSublist (map.pairs.map (·.point)) &&
    allPlaced (L.fits map.pairs) target.toArray space map.places

def checkCase (steps : Array Step) (number : Nat) (step : Step) (case : Case) : Bool :=
  number < case.child && steps[case.child]?.any fun child =>
    child.bound < step.bound && (L.side step.space case.point case.label).isSublist child.space

def _root_.settle (unsettled : List Nat) (pair : Pair) : List Nat :=
  if unsettled.contains pair.partner then unsettled else unsettled.filter (· != pair.point)

def checkBranching (step : Step) : Bool :=
  let uncased := (L.balanced step.space (2 ^ step.bound)).filter fun x => !step.cases.any (·.point == x)
  step.settling.all (fun pair => step.maps.any (·.pairs.contains pair)) &&
    (step.settling.foldl settle uncased).isEmpty

def checkStep (steps : Array Step) (number : Nat) (step : Step) : Bool :=
  step.cases.all (L.checkCase steps number step) &&
    step.maps.all (fun map => number ≤ map.target && steps[map.target]?.any fun target =>
      target.bound ≤ step.bound && L.checkMap step.space target.space map) &&
    (step.maps.any (·.target != number) || L.checkBranching step)

def checkStrategy (evidence : Evidence) (upper : Nat) : Bool :=
  let steps := evidence.steps.toArray
  steps[0]?.any (fun first => first.bound ≤ upper &&
    allPlaced L.same first.space.toArray (List.range M.concepts) evidence.places) &&
    (List.range steps.size).all fun number => steps[number]?.all (L.checkStep steps number)

def showsAll (space : List Nat) : List Nat → Bool
  | [] => !space.isEmpty
  | x :: rest => showsAll (L.side space x false) rest && showsAll (L.side space x true) rest

def checkHalfgraph (points concepts : Array Nat) (convention : Convention) (size : Nat) : Bool :=
  let places := List.range size
  places.all (points.getD · M.points < M.points) &&
    (List.range (convention.concepts size)).all fun j =>
      let h := concepts.getD j M.concepts
      h < M.concepts && places.all fun i => L.holds h (points.getD i M.points) == convention.holds i j

def check (evidence : Evidence) : Claim → Bool
  | .ldim lower upper => L.checkTree [] evidence.tree lower && L.checkStrategy evidence upper
  | .tree depth => L.checkTree [] evidence.tree depth
  | .shatteredSet size =>
    evidence.points.length == size && evidence.points.all (· < M.points) &&
      L.showsAll (List.range M.concepts) evidence.points && decide evidence.points.Nodup
  | .halfgraph convention size =>
    L.checkHalfgraph evidence.points.toArray evidence.concepts.toArray convention size

end Lookup
