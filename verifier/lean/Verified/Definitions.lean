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

/-- Some `size` distinct points, all from `within` if that is given, form an ε-good set, where ε is
`p / q`: it is not empty, and each concept gives some label to fewer than ε · `size` of them. -/
def HasGoodSet (M : Matrix) (p q : Nat) (within : Option (List Nat)) (size : Nat) : Prop :=
  ∃ set : List Nat, set.length = size ∧ 0 < size ∧ set.Nodup ∧
    (∀ x ∈ set, x < M.points ∧ ∀ allowed ∈ within, x ∈ allowed) ∧
    ∀ h, h < M.concepts → ∃ label, set.countP (M.entry h · == label) * q < p * size

/-- Each of these is the greatest size of a witness. -/
inductive Quantity where
  | ldim
  | vc
  | halfgraph (convention : Convention)
  | good (p q : Nat) (within : Option (List Nat))

def HasWitness (M : Matrix) : Quantity → Nat → Prop
  | .ldim, depth => ∃ tree, Shatters M [] tree depth
  | .vc, size => HasShatteredSet M size
  | .halfgraph convention, size => HasHalfgraph M convention size
  | .good p q within, size => HasGoodSet M p q within size

def AtLeast (M : Matrix) (quantity : Quantity) (lower : Nat) : Prop :=
  ∃ size, lower ≤ size ∧ HasWitness M quantity size

def AtMost (M : Matrix) (quantity : Quantity) (upper : Nat) : Prop :=
  ∀ size, HasWitness M quantity size → size ≤ upper

inductive Bound where
  | atLeast (quantity : Quantity) (lower : Nat)
  | atMost (quantity : Quantity) (upper : Nat)

def Bound.Holds (M : Matrix) : Bound → Prop
  | .atLeast quantity lower => AtLeast M quantity lower
  | .atMost quantity upper => AtMost M quantity upper

/-- Every class, of any size, whose quantities keep these limits has Ldim at most `ldim`. -/
def LimitsLdim (limits : List (Quantity × Nat)) (ldim : Nat) : Prop :=
  ∀ M, (∀ limit ∈ limits, AtMost M limit.1 limit.2) → AtMost M .ldim ldim

/-- What the executable accepts or rejects. -/
inductive Statement where
  /-- The class with these rows, or its dual, has all of these bounds. -/
  | about (points : Nat) (rows : List (List Nat)) (dual : Bool) (bounds : List Bound)
  | everySize (limits : List (Quantity × Nat)) (ldim : Nat)

def Statement.Holds : Statement → Prop
  | .about points rows false bounds => ∀ bound ∈ bounds, bound.Holds (.ofRows points rows)
  | .about points rows true bounds => ∀ bound ∈ bounds, bound.Holds (.dual (.ofRows points rows))
  | .everySize limits ldim => LimitsLdim limits ldim
