/-!
All that a reader must believe: what a claim about a concept class means.
Every other file is checked by Lean against this one.
-/

/-- A concept class. Concepts and points are numbered from 0. -/
structure Matrix where
  concepts : Nat
  points : Nat
  /-- The label that a concept gives to a point. -/
  entry : Nat → Nat → Bool

/-- The class in which each concept is the list of the points that it labels `true`. -/
def Matrix.ofRows (points : Nat) (rows : List (List Nat)) : Matrix where
  concepts := rows.length
  points := points
  entry h x := (rows.getD h []).contains x

/-- Concepts and points change places. -/
def Matrix.dual (M : Matrix) : Matrix where
  concepts := M.points
  points := M.concepts
  entry h x := M.entry x h

/-- A binary tree with points at its nodes and concepts at its leaves. -/
inductive Tree where
  | leaf (concept : Nat)
  | node (point : Nat) (zero one : Tree)

/-- The tree is complete and of this depth, and each leaf's concept gives every point above it
the label of the edge taken there. `path` has the points and labels above the tree itself. -/
def Shatters (M : Matrix) (path : List (Nat × Bool)) : Tree → Nat → Prop
  | .leaf h, 0 => h < M.concepts ∧ ∀ step ∈ path, M.entry h step.1 = step.2
  | .node x zero one, depth + 1 =>
    x < M.points ∧ Shatters M ((x, false) :: path) zero depth ∧ Shatters M ((x, true) :: path) one depth
  | _, _ => False

/-- The Littlestone dimension is the greatest depth of a shattered tree. -/
def LdimBetween (M : Matrix) (lower upper : Nat) : Prop :=
  (∃ tree, Shatters M [] tree lower) ∧ ∀ tree depth, Shatters M [] tree depth → depth ≤ upper

/-- Some `size` distinct points get every possible labelling from the concepts. -/
def HasShatteredSet (M : Matrix) (size : Nat) : Prop :=
  ∃ set : List Nat, set.length = size ∧ set.Nodup ∧ (∀ x ∈ set, x < M.points) ∧
    ∀ label : Nat → Bool, ∃ h, h < M.concepts ∧ ∀ x ∈ set, M.entry h x = label x

inductive Convention where
  | lt
  | le
  | chain

/-- Whether the `j`-th concept of a half-graph holds its `i`-th point, both counted from 0. -/
def Convention.holds : Convention → Nat → Nat → Bool
  | .le, i, j => i ≤ j
  | _, i, j => i < j

/-- A chain has one concept more than points. -/
def Convention.concepts : Convention → Nat → Nat
  | .chain, size => size + 1
  | _, size => size

def HasHalfgraph (M : Matrix) (convention : Convention) (size : Nat) : Prop :=
  ∃ x h : Nat → Nat, (∀ i, i < size → x i < M.points) ∧
    ∀ j, j < convention.concepts size →
      h j < M.concepts ∧ ∀ i, i < size → M.entry (h j) (x i) = convention.holds i j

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
