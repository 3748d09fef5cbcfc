import Lean.Elab.Deriving.ToExpr
import Verified.Audit
import Verified.Lookup.Packed
import Verified.Reader

/-! What a theorem about one matrix uses. None of it is trusted: the kernel checks the result. -/

open Lean Elab

deriving instance ToExpr for Tree
deriving instance ToExpr for Case
deriving instance ToExpr for Pair
deriving instance ToExpr for Map
deriving instance ToExpr for Step
deriving instance ToExpr for Evidence

/-- The numbers are a matrix, a `Claim` and its certificate. -/
def Reader.evidence : Reader Evidence := do
  let index ← ofExcept (Index.ofRows (← number) (← list (list number)))
  let dual ← flag
  match ← number with
  | 0 =>
    let (_lower, upper, tree, nodes) := (← number, ← number, ← tree, (← list node).toArray)
    let strategy :=
      if dual then Hints.strategy index.dual.lookup index.columns else Hints.strategy index.lookup index.rows
    return { ← ofExcept (strategy nodes upper) with tree }
  | 1 => number *> return { tree := ← tree }
  | 2 => number *> return { points := ← list number }
  | _ => convention *> number *> return { points := ← list number, concepts := ← list number }

/-- The evidence, with its hints written out. -/
elab "evidence_for " numbers:str : term =>
  return toExpr (← ofExcept (Reader.evidence.on numbers.getString.toUTF8))

#audit Claim.holds_of_packed
