import Verified.Lookup.Hints

/-!
The input is numbers in decimal, each followed by a space. A list is its length and then its items.
Reading is not proved. So the executable prints back the statement that it read.
-/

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

def option {α} (item : Reader α) : Reader (Option α) := do
  if ← flag then return some (← item) else return none

partial def tree : Reader Tree := do
  if ← flag then return .node (← number) (← tree) (← tree) else return .leaf (← number)

def node : Reader Node := do
  let pair : Reader Pair := return ⟨← number, ← number, ← flag⟩
  return ⟨← number, ← list (return ⟨← number, ← flag, ← number⟩), ← list (return ⟨← number, ← number, ← list pair⟩)⟩

def convention : Reader Convention := return [.lt, .le, .chain].getD (← number) .lt

def on {α} (reader : Reader α) (bytes : ByteArray) : Except String α :=
  match (reader.run bytes).run 0 with
  | .ok value _ => .ok value
  | .error reason _ => .error reason

end Reader
