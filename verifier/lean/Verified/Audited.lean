import Verified.Audit
import Verified.Hodges
import Verified.Verdict

/-! The theorems that the manual promises. -/

#audit verdict_sound
#audit Hodges.ldim_from_chain
#audit Hodges.halfgraph_from_ldim
#audit Hodges.halfgraph_from_chain
#audit Hodges.halfgraph_le_chain
#audit Hodges.halfgraph_le
#audit Hodges.ldim_le
#audit Hodges.halfgraph_dual
#audit Hodges.dual_ldim_le
#audit Hodges.chain_step
#audit Hodges.square_iff_chain
#audit Hodges.chain_sum
