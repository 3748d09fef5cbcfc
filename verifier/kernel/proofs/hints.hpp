// Finds the unit propagations behind each lemma of a solver's proof.
#pragma once

#include <optional>
#include <string>

#include "common/bits.hpp"

namespace kernel {

// A lemma, and the clauses that become unit in turn once it is assumed false.
// Clauses are numbered from 0: the formula's first, then the steps.
using Step = std::pair<Ids, Ids>;

// `proof` is DRUP text. Returns only the steps that the empty clause needs,
// or nothing if the proof does not reach it by unit propagation.
std::optional<std::vector<Step>> find_hints(const std::vector<Ids>& clauses, const std::string& proof);

}  // namespace kernel
