#include "common/bindings.hpp"

#include "proofs/derivation.hpp"

namespace kernel {

namespace {

struct HintedProof {
    Derivation clauses;
    std::string flaw, unsupported;

    HintedProof(const std::vector<Ids>& formula, Array<std::uint8_t> bytes, bool strict, std::size_t max_bytes)
        : clauses(formula, max_bytes) {
        std::string_view proof(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        // A formula that holds the empty clause needs no step, and the pass for DRAT sees that.
        bool trivial = std::count(formula.begin(), formula.end(), Ids{}) > 0;
        Grammar grammar = strict && !trivial ? ProofReader::grammar_of(proof, formula.size()) : Grammar::drat;
        bool lrat = grammar != Grammar::drat;
        ProofReader reader(proof, formula.size(), grammar);
        try {
            if (!(lrat ? follow_lrat(reader, clauses) : follow_drat(reader, clauses, strict)))
                throw Flaw(proof.empty() ? "it is empty" : "it ends before the empty clause");
            clauses.trim();
            if (clauses.rests_on_deletion()) unsupported = "a RAT step holds only because a clause was deleted";
        } catch (const Unreadable& error) {
            unsupported = std::string(error.what()) + ", so it may be in a dialect that is not read";
        } catch (const Flaw& error) {
            if (reader.may_hold_witnesses()) unsupported = std::string(error.what()) + ", but it may be a PR or SR proof";
            else flaw = error.what();
        }
    }

    int size() const { return clauses.size() - clauses.given(); }

    std::size_t numbers() {
        std::size_t total = 0;
        for (int id = clauses.given(); id < clauses.size(); ++id) total += clauses[id].literals.size() + clauses[id].hints.size();
        return total;
    }

    // As the checker takes it.
    nb::list step(int index) {
        if (index < 0 || index >= size()) throw nb::index_error();
        const auto& lemma = clauses[clauses.given() + index];
        nb::list step;
        step.append(lemma.literals);
        if (!lemma.pivot) {
            step.append(lemma.hints);
            return step;
        }
        std::vector<Ids> cases;
        for (int hint : lemma.hints) {
            if (hint < 0) cases.emplace_back();
            else cases.back().push_back(hint);
        }
        nb::dict rat;
        rat["rat"] = cases;
        step.append(rat);
        return step;
    }
};

}  // namespace

void bind_proofs(nb::module_& module) {
    nb::class_<HintedProof>(module, "HintedProof")
        .def(nb::init<const std::vector<Ids>&, Array<std::uint8_t>, bool, std::size_t>())
        .def_ro("flaw", &HintedProof::flaw)
        .def_ro("unsupported", &HintedProof::unsupported)
        .def_prop_ro("numbers", &HintedProof::numbers)
        .def("__len__", &HintedProof::size)
        .def("step", &HintedProof::step);
}

}  // namespace kernel
