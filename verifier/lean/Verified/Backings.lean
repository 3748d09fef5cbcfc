import Verified.Reader
import Verified.Verdict

/-! Reading evidence. A fault here can only cause a rejection. -/

namespace Reader

instance : Inhabited Good.Branches := ⟨.leaf 0 []⟩

partial def branches : Reader Good.Branches := do
  match ← number with
  | 0 => return .concept (← number) (← branches) (← branches)
  | 1 => return .count (← list number) (← number) (← branches) (← branches)
  | _ => return .leaf (← number) (← list (return (← number, ← number)))

def rule : Reader Halfgraph.Rule := do
  let cases : Reader (List Halfgraph.Case) := list (return ⟨← number, ← list number⟩)
  match ← number with
  | 0 => return .cases (← flag) (← cases)
  | 1 => return .casesAtPlaces (← flag) (← cases) (← list (list number))
  | 2 => return .narrowing (← option number)
  | _ => return .enumeration (← flag)

def halfgraphEvidence : Reader Halfgraph.Evidence := do
  match ← number with
  | 0 => return .ends (← list (return ⟨← number, ← rule⟩)).toArray
  | 1 => return .biclique (← flag) (← number) (← number)
  | 2 => return .intersections
  | _ => return .rank (← number)

def support : Reader Support := do
  match ← number with
  | 0 => return .witness (← number) { tree := ← tree }
  | 1 => return .witness (← number) { points := ← list number, concepts := ← list number }
  | 2 => return .strategy (← list node).toArray
  | 3 => return .symmetries (← list (list (return (← number, ← number, ← flag))))
  | 4 => return .ranges (← list (return ⟨← number, ← option branches⟩))
  | _ => return .halfgraph (← halfgraphEvidence)

def refutation : Reader EverySize.Evidence := do
  let literal : Reader EverySize.Literal := do
    let code ← number
    return ⟨code / 2, code % 2 == 1⟩
  let gate : Reader EverySize.Gate := do
    if ← flag then return .all (← list literal) else return .entry (← list flag) (← list flag)
  return {
    gates := (← list gate).toArray
    uses := ← list (return (← number, ← list (list flag)))
    clauses := ← list (list literal)
    steps := ← list (return (← list literal, ← list number)) }

def backing : Reader Backing := do
  match ← number with
  | 0 => return .supports (← list support)
  | 1 => return .refutation (← refutation)
  | _ => return .derivation ⟨← convention, ← number, ← number⟩ (← refutation)

end Reader
