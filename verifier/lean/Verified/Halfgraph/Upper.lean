import Verified.Halfgraph.Biclique
import Verified.Halfgraph.EndsSoundness
import Verified.Halfgraph.Intersections
import Verified.Halfgraph.Rank

/-! The ways to show an upper bound on half-graphs. -/

namespace Halfgraph
variable {M : Matrix}

inductive Evidence where
  /-- With no nodes this is the degree test, and with one of enumeration a plain search. -/
  | ends (nodes : Array Node)
  | biclique (value : Bool) (concepts points : Nat)
  | intersections
  | rank (prime : Nat)

def Evidence.refutes (view : View M) (goal : Goal) : Evidence → Bool
  | .ends nodes => endsRefute view goal nodes
  | .biclique value concepts points => bicliqueRefutes view goal value fun side => if side then points else concepts
  | .intersections => intersectionsRefute view goal
  | .rank prime => rankRefutes view goal prime

def checkUpper (I : Index M) (convention : Convention) (upper : Nat) (evidence : Evidence) : Bool :=
  let goal := Goal.ofHalfgraph M convention (upper + 1)
  !goal.hasEnoughLines || evidence.refutes (.of I) goal

theorem checkUpper_sound {I : Index M} {convention upper evidence}
    (accepted : checkUpper I convention upper evidence = true) :
    AtMost M (.halfgraph convention) upper := by
  refine halfgraph_atMost_iff.mpr fun has => ?_
  have met := met_of_halfgraph has
  simp only [checkUpper, met.hasEnoughLines, Bool.not_true, Bool.false_or] at accepted
  cases evidence with
  | ends => exact endsRefute_sound accepted met
  | biclique => rw [Evidence.refutes] at accepted; exact bicliqueRefutes_sound accepted met
  | intersections => exact intersectionsRefute_sound accepted met
  | rank => exact rankRefutes_sound accepted met

end Halfgraph
