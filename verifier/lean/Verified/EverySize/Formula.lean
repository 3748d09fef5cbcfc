import Verified.Definitions
import Verified.EverySize.Circuit

/-!
The formula for a tree matrix: the leaves of a shattered tree against its nodes. The entries on a
leaf's own path are known, and the others are variables. The formula says that, on some sets of
nodes, the leaves show no witness beyond a limit.
-/

namespace EverySize

def places : Nat → List Place
  | 0 => [[]]
  | depth + 1 => (places depth).flatMap fun above => [false :: above, true :: above]

/-- The nodes above a place, each with the label of the edge that leads on to it. -/
def pathTo : Place → List (Place × Bool)
  | [] => []
  | label :: above => (above, label) :: pathTo above

/-- Nodes with labels, which one leaf is to show. -/
abbrev Pattern := List (Place × Bool)

def labellings : List Place → List Pattern
  | [] => [[]]
  | node :: rest => (labellings rest).flatMap fun others => [(node, false) :: others, (node, true) :: others]

/-- The patterns that make these nodes, in this order, a witness. -/
def patterns (nodes : List Place) : Quantity → Option (List Pattern)
  | .vc => some (labellings nodes)
  | .halfgraph convention => some <| (List.range (convention.concepts nodes.length)).map fun j =>
    nodes.zipIdx.map fun (node, i) => (node, convention.holds i j)
  | _ => none

/-- The ways to pick so many of the nodes; in every order if `ordered`. -/
def picks (ordered : Bool) (nodes : List Place) : Nat → List (List Place)
  | 0 => [[]]
  | size + 1 => nodes.zipIdx.flatMap fun (node, i) =>
    (picks ordered (if ordered then nodes.eraseIdx i else nodes.drop (i + 1)) size).map (node :: ·)

namespace Circuit
variable (circuit : Circuit) (depth : Nat)

def entry (leaf node : Place) : Option Literal :=
  match (pathTo leaf).lookup node with
  | some label => some (if label then truth else truth.not)
  | none => circuit.find (.entry leaf node)

def shows (pattern : Pattern) : Option Literal :=
  circuit.anyOf <| (places depth).map fun leaf => circuit.allOf <| pattern.map fun step =>
    if step.2 then circuit.entry leaf step.1 else (circuit.entry leaf step.1).map (·.not)

/-- Some of these nodes are a witness of one more than `most`. -/
def exceeds (quantity : Quantity) (most : Nat) (nodes : List Place) : Option Literal :=
  let picked := (picks (quantity matches .halfgraph _) nodes (most + 1)).filter fun some =>
    some.length = most + 1 ∧ some.Nodup ∧ ∀ node ∈ some, node.length < depth
  circuit.anyOf <| (picked.filterMap (patterns · quantity)).map fun needed =>
    circuit.allOf (needed.map (circuit.shows depth))

/-- Each use is the number of a limit, and the nodes on which it is imposed. -/
def formula (limits : List (Quantity × Nat)) (uses : List (Nat × List Place)) : List Clause :=
  circuit.clauses ++ uses.filterMap fun (number, nodes) => limits[number]?.bind fun (quantity, most) =>
    (circuit.exceeds depth quantity most nodes).map ([·.not])

end Circuit

structure Evidence where
  gates : Array Gate
  uses : List (Nat × List Place)
  /-- Clauses of the formula, in the order in which the steps number them. -/
  clauses : List Clause
  steps : List (Clause × List Nat)

def check (limits : List (Quantity × Nat)) (ldim : Nat) (evidence : Evidence) : Bool :=
  let circuit : Circuit := { gates := evidence.gates }
  let formula := Std.HashSet.ofList (circuit.formula (ldim + 1) limits evidence.uses)
  circuit.isOrdered && evidence.clauses.all formula.contains && refutes evidence.clauses.toArray evidence.steps

end EverySize
