#include "proofs/derivation.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace kernel {

namespace {

constexpr std::size_t bytes_per_clause = 256;  // with its watches and its entries in tables

}  // namespace

Derivation::Derivation(const std::vector<Ids>& formula, std::size_t max_bytes) : given_(formula.size()), bytes_left_(max_bytes) {
    for (Ids literals : formula) {
        std::sort(literals.begin(), literals.end());
        literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
        for (int literal : literals) variables_ = std::max(variables_, std::abs(literal));
        clauses_.push_back({std::move(literals), {}});
    }
    given_variables_ = variables_;
}

Ids Derivation::renamed(const Numbers& literals) {
    Ids result;
    for (std::int64_t literal : literals) {
        std::int64_t variable = std::abs(literal);
        if (variable > given_variables_) {
            auto [entry, fresh] = new_variables_.try_emplace(variable, variables_ + 1);
            variables_ += fresh;
            variable = entry->second;
        }
        int name = literal < 0 ? -variable : variable;
        seen_.resize(2 * variables_ + 2);
        if (!std::exchange(seen_[literal_code(name)], true)) result.push_back(name);
    }
    for (int literal : result) seen_[literal_code(literal)] = false;
    return result;
}

int Derivation::add(Clause lemma) {
    lemma.hints.shrink_to_fit();
    std::size_t bytes = bytes_per_clause + sizeof(int) * (2 * lemma.literals.size() + lemma.hints.size());
    if (bytes > bytes_left_) throw std::bad_alloc();
    bytes_left_ -= bytes;
    clauses_.push_back(std::move(lemma));
    return size() - 1;
}

// Most proofs never ask, so the index is only brought up to date here.
Ids Derivation::holders(int literal) {
    for (; indexed_ < size(); ++indexed_)
        if (!clauses_[indexed_].removed)
            for (int held : clauses_[indexed_].literals) holders_[held].push_back(indexed_);
    Ids& ids = holders_[literal];
    ids.erase(std::remove_if(ids.begin(), ids.end(), [&](int id) { return clauses_[id].removed; }), ids.end());
    return ids;
}

void Derivation::trim() {
    std::vector<char> needed(size());
    std::fill_n(needed.begin(), given_, true);
    needed.back() = true;
    for (int id = size() - 1; id >= given_; --id)
        if (needed[id])
            for (int hint : clauses_[id].hints) needed[hint < 0 ? ~hint : hint] = true;
    Ids number(size());
    int kept = 0;
    for (int id = 0; id < size(); ++id) {
        if (!needed[id]) continue;
        Clause& clause = clauses_[id];
        for (int& hint : clause.hints) hint = hint < 0 ? ~number[~hint] : number[hint];
        if (clause.pivot) std::swap(clause.literals[0], *std::find(clause.literals.begin(), clause.literals.end(), clause.pivot));
        number[id] = kept;
        std::swap(clauses_[kept++], clause);
    }
    clauses_.resize(kept);
    holders_.clear();
    indexed_ = 0;
}

bool Derivation::rests_on_deletion() const {
    Ids holders(2 * variables_ + 2);
    for (const Clause& clause : clauses_) {
        auto cases = std::count_if(clause.hints.begin(), clause.hints.end(), [](int hint) { return hint < 0; });
        if (clause.pivot && cases != holders[literal_code(-clause.pivot)]) return true;
        for (int literal : clause.literals) ++holders[literal_code(literal)];
    }
    return false;
}

}  // namespace kernel
