import Lean.Elab.Deriving.ToExpr
import Lean.Elab.ElabRules
import Lean.Util.CollectAxioms
import Verified.Packed
import Verified.Reading

/-! What a theorem about one matrix uses. None of it is trusted: the kernel checks the result. -/

open Lean Elab

deriving instance ToExpr for Tree
deriving instance ToExpr for Case
deriving instance ToExpr for Pair
deriving instance ToExpr for Map
deriving instance ToExpr for Step
deriving instance ToExpr for Evidence

/-- The evidence for an input of the executable, with its hints written out. -/
elab "evidence_for " numbers:str : term => do
  let found : Except String Evidence := do
    let (points, rows, input) ← Reader.whole.on numbers.getString.toUTF8
    let some lookup := Lookup.sparse points rows input.dual | throw "the rows are not increasing lists of points"
    input.complete points rows lookup
  return toExpr (← ofExcept found)

/-- Fails unless a theorem rests on Lean's three standard axioms alone. `sorry` is an axiom too. -/
elab "#audit " name:ident : command => do
  let used ← collectAxioms (← Command.liftCoreM (realizeGlobalConstNoOverload name))
  let others := used.filter (![``propext, ``Classical.choice, ``Quot.sound].contains ·)
  unless others.isEmpty do throwError "{name} rests on {others}"

#audit verdict_sound
#audit Claim.holds_of_packed
