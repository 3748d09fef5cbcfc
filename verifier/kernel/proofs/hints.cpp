// A forward pass with two watched literals records why each lemma holds; a backward
// pass drops the lemmas that nothing uses. None of this is trusted: it only spares
// the checker the search for unit clauses.
#include "proofs/hints.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

namespace kernel {

namespace {

constexpr int no_clause = -1;

int code(int literal) { return 2 * std::abs(literal) + (literal < 0); }

Ids without_repeats(Ids literals) {
    std::sort(literals.begin(), literals.end());
    literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
    return literals;
}

Key key_of(const Ids& literals) {
    Key key;
    for (int literal : literals) key += Key::of(0, code(literal));
    return key;
}

class Propagator {
public:
    explicit Propagator(const std::vector<Ids>& formula) : given_(formula.size()) {
        for (const Ids& literals : formula) clauses_.push_back({without_repeats(literals), {}, false});
        for (int id = 0; id < given_ && !done_; ++id) attach(id);
    }

    bool done() const { return done_; }

    // A lemma that does not follow is skipped; the proof then fails only if it was needed.
    void add_lemma(const Ids& literals) {
        make_room(literals);
        for (int literal : literals)
            if (value(literal) > 0) return;
        std::size_t mark = trail_.size();
        bool tautology = false;
        for (int literal : literals) {
            tautology |= value(literal) > 0;
            if (value(literal) == 0) assign(-literal, no_clause);
        }
        int conflict = tautology ? no_clause : propagate();
        Ids hints = conflict == no_clause ? Ids{} : explain(conflict, mark);
        for (; trail_.size() > mark; trail_.pop_back()) values_[code(trail_.back())] = values_[code(-trail_.back())] = 0;
        head_ = mark;
        if (conflict != no_clause) attach(derive(literals, std::move(hints)));
    }

    void remove(const Ids& literals) {
        auto entry = by_content_.find(key_of(literals));
        if (entry == by_content_.end()) return;
        clauses_[entry->second].removed = true;
        by_content_.erase(entry);
    }

    std::vector<Step> needed_steps() {
        std::vector<char> needed(clauses_.size());
        needed.back() = true;
        for (int id = clauses_.size() - 1; id >= given_; --id)
            if (needed[id])
                for (int hint : clauses_[id].hints) needed[hint] = true;
        Ids number(clauses_.size());
        std::vector<Step> steps;
        for (std::size_t id = given_; id < clauses_.size(); ++id) {
            if (!needed[id]) continue;
            number[id] = given_ + steps.size();
            for (int& hint : clauses_[id].hints)
                if (hint >= given_) hint = number[hint];
            steps.emplace_back(std::move(clauses_[id].literals), std::move(clauses_[id].hints));
        }
        return steps;
    }

private:
    struct Clause {
        Ids literals, hints;
        bool removed;
    };
    struct Watch {
        int clause, blocker;
    };

    int value(int literal) const { return values_[code(literal)]; }

    void make_room(const Ids& literals) {
        for (int literal : literals) {
            std::size_t variables = std::abs(literal) + 1;
            if (variables <= reasons_.size()) continue;
            reasons_.resize(variables);
            positions_.resize(variables);
            seen_.resize(variables);
            values_.resize(2 * variables);
            watches_.resize(2 * variables);
        }
    }

    void assign(int literal, int reason) {
        values_[code(literal)] = 1;
        values_[code(-literal)] = -1;
        reasons_[std::abs(literal)] = reason;
        positions_[std::abs(literal)] = trail_.size();
        trail_.push_back(literal);
    }

    int derive(Ids literals, Ids hints) {
        clauses_.push_back({std::move(literals), std::move(hints), false});
        return clauses_.size() - 1;
    }

    // Adds a clause outside any assumption, and propagates what it forces.
    void attach(int id) {
        Ids& literals = clauses_[id].literals;
        make_room(literals);
        if (std::any_of(literals.begin(), literals.end(), [&](int l) { return value(l) > 0; })) return;
        auto open = std::partition(literals.begin(), literals.end(), [&](int l) { return value(l) == 0; }) - literals.begin();
        if (open >= 2) {
            watches_[code(literals[0])].push_back({id, literals[1]});
            watches_[code(literals[1])].push_back({id, literals[0]});
            by_content_.emplace(key_of(literals), id);
            return;
        }
        std::size_t mark = trail_.size();
        if (open == 1) assign(literals[0], id);
        int conflict = open == 1 ? propagate() : id;
        // Each forced literal becomes a unit lemma, so later hints cite it in one step.
        for (std::size_t i = mark; i < trail_.size(); ++i) {
            int variable = std::abs(trail_[i]);
            Ids hints;
            for (int literal : clauses_[reasons_[variable]].literals)
                if (literal != trail_[i]) hints.push_back(reasons_[std::abs(literal)]);
            if (hints.empty()) continue;
            hints.push_back(reasons_[variable]);
            reasons_[variable] = derive({trail_[i]}, std::move(hints));
        }
        if (conflict == no_clause) return;
        derive({}, explain(conflict, trail_.size()));
        done_ = true;
    }

    int propagate() {
        while (head_ < trail_.size()) {
            int falsified = -trail_[head_++];
            std::vector<Watch>& watches = watches_[code(falsified)];
            for (std::size_t i = 0; i < watches.size();) {
                Watch& watch = watches[i];
                if (value(watch.blocker) > 0) {
                    ++i;
                    continue;
                }
                Clause& clause = clauses_[watch.clause];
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
                    watches_[code(literals[1])].push_back(watch);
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

    int given_;
    bool done_ = false;
    std::vector<Clause> clauses_;
    std::unordered_multimap<Key, int, KeyHash> by_content_;
    std::vector<std::vector<Watch>> watches_;
    std::vector<signed char> values_;
    std::vector<char> seen_;
    std::vector<std::size_t> positions_;
    Ids reasons_, trail_;
    std::size_t head_ = 0;
};

}  // namespace

std::optional<std::vector<Step>> find_hints(const std::vector<Ids>& clauses, const std::string& proof) {
    constexpr long max_variable = 1 << 28;
    Propagator propagator(clauses);
    Ids literals;
    bool deletion = false;
    for (const char* at = proof.c_str(); *at && !propagator.done();) {
        if (*at != '-' && (*at < '0' || *at > '9')) {
            deletion |= *at++ == 'd';
            continue;
        }
        char* end;
        long literal = std::strtol(at, &end, 10);
        if (end == at || literal > max_variable || literal < -max_variable) return std::nullopt;
        at = end;
        if (literal != 0) {
            literals.push_back(literal);
            continue;
        }
        if (deletion) propagator.remove(without_repeats(literals));
        else propagator.add_lemma(without_repeats(literals));
        literals.clear();
        deletion = false;
    }
    if (!propagator.done()) return std::nullopt;
    return propagator.needed_steps();
}

}  // namespace kernel
