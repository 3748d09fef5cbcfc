// DRAT has no hints. A forward pass with two watched literals finds them.
//
// A forced literal stays forced when the proof deletes its reason, as solvers expect. That only lets
// more lemmas pass, so one that fails here is wrong by the letter of the format too.
#include <algorithm>
#include <optional>

#include "proofs/derivation.hpp"

namespace kernel {

namespace {

constexpr int no_clause = -1;

Key key_of(const Ids& literals) {
    Key key;
    for (int literal : literals) key += Key::of(0, literal_code(literal));
    return key;
}

class Propagator {
public:
    explicit Propagator(Derivation& clauses) : clauses_(clauses) {
        make_room();
        for (int id = 0; id < clauses.given() && !done_; ++id) attach(id);
    }

    bool done() const { return done_; }

    // False if the lemma does not hold. The format names the first literal as the pivot, but any is as sound.
    bool add_lemma(const Ids& literals, bool allow_rat) {
        make_room();
        if (is_satisfied(literals)) return true;
        if (auto hints = refute(literals)) {
            if (!hints->empty()) attach(clauses_.add({literals, std::move(*hints)}));
            return true;
        }
        if (!allow_rat) return false;
        for (int pivot : literals) {
            if (auto hints = refute_resolvents(literals, pivot)) {
                attach(clauses_.add({literals, std::move(*hints), pivot}));
                return true;
            }
        }
        return false;
    }

    void remove(const Ids& literals) {
        auto entry = by_content_.find(key_of(literals));
        if (entry == by_content_.end()) return;
        clauses_[entry->second].removed = true;
        by_content_.erase(entry);
    }

private:
    struct Watch {
        int clause, blocker;
    };

    int value(int literal) const { return values_[literal_code(literal)]; }

    bool is_satisfied(const Ids& literals) const {
        return std::any_of(literals.begin(), literals.end(), [&](int l) { return value(l) > 0; });
    }

    void make_room() {
        std::size_t variables = clauses_.variables() + 1;
        reasons_.resize(variables);
        positions_.resize(variables);
        seen_.resize(variables);
        values_.resize(2 * variables);
        watches_.resize(2 * variables);
    }

    void assign(int literal, int reason) {
        values_[literal_code(literal)] = 1;
        values_[literal_code(-literal)] = -1;
        reasons_[std::abs(literal)] = reason;
        positions_[std::abs(literal)] = trail_.size();
        trail_.push_back(literal);
    }

    // The hints that lead to a conflict once the literals are false, if any do. A tautology needs none.
    std::optional<Ids> refute(const Ids& literals) {
        for (int literal : literals)
            if (value(literal) > 0) return Ids{reasons_[std::abs(literal)]};
        std::size_t mark = trail_.size();
        std::optional<Ids> hints;
        for (int literal : literals) {
            if (value(literal) > 0) hints.emplace();
            if (value(literal) == 0) assign(-literal, no_clause);
        }
        if (int conflict = hints ? no_clause : propagate(); conflict != no_clause) hints = explain(conflict, mark);
        for (; trail_.size() > mark; trail_.pop_back())
            values_[literal_code(trail_.back())] = values_[literal_code(-trail_.back())] = 0;
        head_ = mark;
        return hints;
    }

    std::optional<Ids> refute_resolvents(const Ids& literals, int pivot) {
        Ids all;
        for (int id : clauses_.holders(-pivot)) {
            Ids resolvent = literals;
            for (int literal : clauses_[id].literals)
                if (literal != -pivot) resolvent.push_back(literal);
            auto hints = refute(resolvent);
            if (!hints) return std::nullopt;
            all.push_back(~id);
            all.insert(all.end(), hints->begin(), hints->end());
        }
        return all;
    }

    // Adds a clause outside any assumption, and propagates what it forces.
    void attach(int id) {
        Ids& literals = clauses_[id].literals;
        by_content_.emplace(key_of(literals), id);
        if (is_satisfied(literals)) return;
        auto open = std::partition(literals.begin(), literals.end(), [&](int l) { return value(l) == 0; }) - literals.begin();
        if (open >= 2) {
            watches_[literal_code(literals[0])].push_back({id, literals[1]});
            watches_[literal_code(literals[1])].push_back({id, literals[0]});
            return;
        }
        std::size_t mark = trail_.size();
        if (open == 1) assign(literals[0], id);
        int conflict = open == 1 ? propagate() : id;
        // Each forced literal becomes a unit lemma, so later hints cite it in one step.
        // The proof does not know these lemmas, so they count as removed.
        for (std::size_t i = mark; i < trail_.size(); ++i) {
            int variable = std::abs(trail_[i]);
            Ids hints;
            for (int literal : clauses_[reasons_[variable]].literals)
                if (literal != trail_[i]) hints.push_back(reasons_[std::abs(literal)]);
            if (hints.empty()) continue;
            hints.push_back(reasons_[variable]);
            reasons_[variable] = clauses_.add({{trail_[i]}, std::move(hints), 0, true});
        }
        if (conflict == no_clause) return;
        clauses_.add({{}, explain(conflict, trail_.size())});
        done_ = true;
    }

    int propagate() {
        while (head_ < trail_.size()) {
            int falsified = -trail_[head_++];
            std::vector<Watch>& watches = watches_[literal_code(falsified)];
            for (std::size_t i = 0; i < watches.size();) {
                Watch& watch = watches[i];
                if (value(watch.blocker) > 0) {
                    ++i;
                    continue;
                }
                auto& clause = clauses_[watch.clause];
                if (!clause.removed) {
                    Ids& literals = clause.literals;
                    if (literals[0] == falsified) std::swap(literals[0], literals[1]);
                    watch.blocker = literals[0];
                    if (value(literals[0]) > 0) continue;
                    auto other = std::find_if(literals.begin() + 2, literals.end(), [&](int l) { return value(l) >= 0; });
                    if (other == literals.end()) {
                        if (value(literals[0]) < 0) return watch.clause;
                        assign(literals[0], watch.clause);
                        continue;
                    }
                    std::swap(literals[1], *other);
                    watches_[literal_code(literals[1])].push_back(watch);
                }
                watch = watches.back();
                watches.pop_back();
            }
        }
        return no_clause;
    }

    // The reasons that lead to `conflict`, in the order in which they fired.
    // The trail before `mark` holds unit lemmas, which need no further reason.
    Ids explain(int conflict, std::size_t mark) {
        Ids variables;
        auto visit = [&](int clause) {
            for (int literal : clauses_[clause].literals) {
                int variable = std::abs(literal);
                if (seen_[variable] || reasons_[variable] == no_clause) continue;
                seen_[variable] = true;
                variables.push_back(variable);
            }
        };
        visit(conflict);
        for (std::size_t i = 0; i < variables.size(); ++i)
            if (positions_[variables[i]] >= mark) visit(reasons_[variables[i]]);
        std::sort(variables.begin(), variables.end(), [&](int a, int b) { return positions_[a] < positions_[b]; });
        Ids hints;
        for (int variable : variables) {
            seen_[variable] = false;
            hints.push_back(reasons_[variable]);
        }
        hints.push_back(conflict);
        return hints;
    }

    Derivation& clauses_;
    bool done_ = false;
    std::unordered_multimap<Key, int, KeyHash> by_content_;
    std::vector<std::vector<Watch>> watches_;
    std::vector<signed char> values_;
    std::vector<char> seen_;
    std::vector<std::size_t> positions_;
    Ids reasons_, trail_;
    std::size_t head_ = 0;
};

}  // namespace

bool follow_drat(ProofReader& reader, Derivation& clauses, bool strict) {
    Propagator propagator(clauses);
    for (ProofLine line; !propagator.done() && reader.next(line);) {
        Ids literals = clauses.renamed(line.literals);
        if (line.deletion) propagator.remove(literals);
        else if (!propagator.add_lemma(literals, strict) && strict) throw reader.flaw("adds a clause that does not follow");
    }
    return propagator.done();
}

}  // namespace kernel
