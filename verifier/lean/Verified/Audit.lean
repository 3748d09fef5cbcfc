import Lean.Elab.ElabRules
import Lean.Util.CollectAxioms

open Lean Elab

/-- Fails unless a theorem rests on Lean's three standard axioms alone. `sorry` is an axiom too. -/
elab "#audit " name:ident : command => do
  let used ← collectAxioms (← Command.liftCoreM (realizeGlobalConstNoOverload name))
  let others := used.filter (![``propext, ``Classical.choice, ``Quot.sound].contains ·)
  unless others.isEmpty do throwError "{name} rests on {others}"
