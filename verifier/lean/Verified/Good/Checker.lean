import Std.Data.HashMap
import Verified.Marks

/-!
The checker for good sets. A good set of at most `largest` points has a budget: each concept has at
most that many of its points inside, or at most that many outside. A branch splits into two cases,
which each assume an inequality. A leaf adds up multiples of those, and finds the set too small.
-/

namespace Good

/-- `whole · |A| + sign · |A ∩ points| ≤ most`, of a set `A`. -/
structure Inequality where
  whole : Int
  sign : Int
  points : List Nat
  most : Int

inductive Branches where
  | concept (h : Nat) (inside outside : Branches)
  | count (points : List Nat) (most : Nat) (fewer more : Branches)
  /-- Each multiplier is the place of an inequality above the leaf, and how often it is added. -/
  | leaf (scale : Nat) (multipliers : List (Nat × Nat))

/-- Rules out the sizes from `least` up to just below the range before. -/
structure Range where
  least : Nat
  /-- With a budget of 0 there need be none. -/
  branches : Option Branches

/-- `whole · |A|` and the loads of the points of `A` come to at most `most`. -/
structure Total where
  whole : Int
  loads : Array Int
  most : Int

def Total.add (total : Total) (times : Nat) (inequality : Inequality) : Total :=
  let ⟨whole, loads, most⟩ := total
  let each := times * inequality.sign
  ⟨whole + times * inequality.whole, inequality.points.foldl (·.modify · (· + each)) loads,
    most + times * inequality.most⟩

def Total.addAll (path : Array Inequality) (total : Total) : List (Nat × Nat) → Option Total
  | [] => some total
  | (place, times) :: rest => match path[place]? with
    | some inequality => addAll path (total.add times inequality) rest
    | none => none

/-- `scale · |A|` is at most `most`, plus what each point's load lacks of `scale`. -/
def Total.rulesOut (total : Total) (ground : List Nat) (scale least : Nat) : Bool :=
  let lack x := (scale - total.whole - total.loads[x]?.getD 0).toNat
  total.most + ((ground.map lack).sum : Nat) < (scale * least : Nat)

variable {M : Matrix} (I : Index M)

def checkBranches (ground : List Nat) (budget least : Nat) (path : Array Inequality) : Branches → Bool
  | .concept h inside outside =>
    h < M.concepts &&
      checkBranches ground budget least (path.push ⟨0, 1, I.rows.line h, budget⟩) inside &&
      checkBranches ground budget least (path.push ⟨1, -1, I.rows.line h, budget⟩) outside
  | .count points most fewer more =>
    checkBranches ground budget least (path.push ⟨0, 1, points, most⟩) fewer &&
      checkBranches ground budget least (path.push ⟨0, -1, points, -most - 1⟩) more
  | .leaf scale multipliers =>
    (Total.addAll path ⟨0, .replicate M.points 0, 0⟩ multipliers).any (·.rulesOut ground scale least)

/-- The column within the matrix, in a form that equal columns share. -/
def pattern (x : Nat) : List Nat := ((I.columns.line x).filter (· < M.concepts)).mergeSort

def countPatterns (ground : List Nat) (counts : Std.HashMap (List Nat) Nat) : Std.HashMap (List Nat) Nat :=
  ground.foldl (init := counts) fun counts x =>
    let own := pattern I x
    counts.insert own (counts.getD own 0 + 1)

/-- With a budget of 0, all points of a good set have equal columns. -/
def fewTwins (ground : List Nat) (least : Nat) : Bool :=
  let counts := countPatterns I ground ∅
  ground.all fun x => counts.getD (pattern I x) 0 < least

def checkRange (ground : List Nat) (budget : Nat) (range : Range) : Bool :=
  match range.branches with
  | some branches => checkBranches I ground budget range.least #[] branches
  | none => budget == 0 && fewTwins I ground range.least

/-- The sizes from `limit` upwards are ruled out already. -/
def checkRanges (p q : Nat) (ground : List Nat) (upper limit : Nat) : List Range → Bool
  | [] => limit ≤ upper + 1
  | range :: rest =>
    range.least < limit && checkRange I ground ((p * (limit - 1) - 1) / q) range &&
      checkRanges p q ground upper range.least rest

def checkUpper (p q : Nat) (within : Option (List Nat)) (upper : Nat) (ranges : List Range) : Bool :=
  let ground := within.getD (List.range M.points)
  0 < q && checkRanges I p q ground upper (ground.length + 1) ranges

def checkWitness (p q : Nat) (within : Option (List Nat)) (size : Nat) (set : List Nat) : Bool :=
  let marks := Marks.ofList set
  let allowed := Marks.ofList (within.getD set)
  set.length == size && 0 < size && increasing set && set.all (fun x => x < M.points && allowed.has x) &&
    (List.range M.concepts).all fun h =>
      let held := (I.rows.line h).countP marks.has
      min held (size - held) * q < p * size

end Good
