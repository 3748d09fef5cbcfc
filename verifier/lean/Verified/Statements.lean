import Verified.Reader

/-! Reading a statement, and printing it back. -/

namespace Reader

def quantity : Reader Quantity := do
  match ← number with
  | 0 => return .ldim
  | 1 => return .vc
  | 2 => return .halfgraph (← convention)
  | _ => return .good (← number) (← number) (← option (list number))

def bound : Reader Bound := do
  if ← flag then return .atMost (← quantity) (← number) else return .atLeast (← quantity) (← number)

def statement : Reader Statement := do
  if ← flag then return .everySize (← list (return (← quantity, ← number))) (← number)
  else return .about (← number) (← list (list number)) (← flag) (← list bound)

end Reader

def Quantity.text : Quantity → String
  | .ldim => "ldim"
  | .vc => "vc"
  | .halfgraph .lt => "halfgraph lt"
  | .halfgraph .le => "halfgraph le"
  | .halfgraph .chain => "halfgraph chain"
  | .good p q none => s!"good {p}/{q}"
  | .good p q (some within) => s!"good {p}/{q} within {within}"

def Bound.text : Bound → String
  | .atLeast quantity lower => s!"{quantity.text} >= {lower}"
  | .atMost quantity upper => s!"{quantity.text} <= {upper}"

def Statement.text : Statement → String
  | .about points rows dual bounds =>
    s!"{if dual then "dual of " else ""}{rows.length} x {points}: {" and ".intercalate (bounds.map (·.text))}"
  | .everySize limits ldim =>
    s!"{" and ".intercalate (limits.map fun (quantity, most) => (Bound.atMost quantity most).text)} -> ldim <= {ldim}"
