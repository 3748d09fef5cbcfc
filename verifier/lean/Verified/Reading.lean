import Verified.Hints

/-!
The input: numbers in decimal, each followed by a space. A list is its length and then its items.
This is not proved. So the executable prints back the claim that it read.
-/

structure Input where
  dual : Bool
  claim : Claim
  witness : Evidence
  nodes : Array Node

abbrev Reader := ReaderT ByteArray (EStateM String Nat)

namespace Reader

partial def number (soFar : Nat := 0) : Reader Nat := do
  let bytes ← read
  let place ← modifyGet fun place => (place, place + 1)
  let some byte := bytes[place]? | throw "the input ends early"
  if byte == 32 then return soFar
  unless 48 ≤ byte && byte ≤ 57 do throw "the input holds something other than numbers"
  number (10 * soFar + (byte - 48).toNat)

def flag : Reader Bool := return (← number) != 0

@[specialize] def list {α} (item : Reader α) : Reader (List α) := do
  let mut items := #[]
  for _ in [:← number] do items := items.push (← item)
  return items.toList

partial def tree : Reader Tree := do
  if ← flag then return .node (← number) (← tree) (← tree) else return .leaf (← number)

def node : Reader Node := do
  let pair : Reader Pair := return ⟨← number, ← number, ← flag⟩
  return ⟨← number, ← list (return ⟨← number, ← flag, ← number⟩), ← list (return ⟨← number, ← number, ← list pair⟩)⟩

def convention : Reader Convention := return [.lt, .le, .chain].getD (← number) .lt

def input : Reader Input := do
  let dual ← flag
  match ← number with
  | 0 => return ⟨dual, .ldim (← number) (← number), { tree := ← tree }, (← list node).toArray⟩
  | 1 => return ⟨dual, .tree (← number), { tree := ← tree }, #[]⟩
  | 2 => return ⟨dual, .shatteredSet (← number), { points := ← list number }, #[]⟩
  | _ => return ⟨dual, .halfgraph (← convention) (← number), { points := ← list number, concepts := ← list number }, #[]⟩

/-- The number of points, the rows, and all else. -/
def whole : Reader (Nat × List (List Nat) × Input) := return (← number, ← list (list number), ← input)

def on {α} (reader : Reader α) (bytes : ByteArray) : Except String α :=
  match (reader.run bytes).run 0 with
  | .ok value _ => .ok value
  | .error reason _ => .error reason

end Reader

def Input.complete (input : Input) (points : Nat) (rows : List (List Nat)) {M} (L : Lookup M) : Except String Evidence := do
  let .ldim _ upper := input.claim | return input.witness
  let lines : Lines := if input.dual then Lines.transpose rows.toArray points else rows.toArray
  return { ← Hints.strategy L lines input.nodes upper with tree := input.witness.tree }

/-- As Lean source. -/
def Claim.text : Claim → String
  | .ldim lower upper => s!".ldim {lower} {upper}"
  | .tree depth => s!".tree {depth}"
  | .shatteredSet size => s!".shatteredSet {size}"
  | .halfgraph .lt size => s!".halfgraph .lt {size}"
  | .halfgraph .le size => s!".halfgraph .le {size}"
  | .halfgraph .chain size => s!".halfgraph .chain {size}"
