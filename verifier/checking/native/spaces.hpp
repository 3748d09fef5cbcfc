// Questions about a space: a list of distinct concepts.
#pragma once

#include <utility>

#include "nodes.hpp"
#include "table.hpp"
#include "tally.hpp"

namespace checker {

// A set of small numbers that is emptied in one step.
class Marks {
public:
    explicit Marks(int size) : rounds_(size) {}
    void clear() {
        if (++round_ != 0) return;
        rounds_.assign(rounds_.size(), 0);
        round_ = 1;
    }
    bool has(int item) const { return rounds_[item] == round_; }
    // Returns whether the item is new.
    bool add(int item) { return std::exchange(rounds_[item], round_) != round_; }

private:
    std::vector<std::uint16_t> rounds_;  // short, so that they stay in the cache
    std::uint16_t round_ = 1;
};

// The forms of the matrix that all threads read.
struct Concepts {
    Concepts(Lines rows, Lines columns, Range<int> concepts, bool is_indexed, Clock& clock);

    Lines rows, columns;
    RankedRows ranked;
    std::vector<std::uint64_t> hashes;  // random, for each point
    RowIndex index;                     // by the sum of the hashes of a concept's points
};

class Spaces {
public:
    Spaces(const Concepts& concepts, Clock& clock);

    // The points with `need` or more concepts of the space on each side.
    Numbers balanced_points(const Numbers& space, std::uint64_t need);

    // Calls `send(child, concepts)` until each case's child has had that case's side. No one list has repeats.
    void send_sides(const Numbers& space, std::vector<Case> cases, const std::function<void(int, Numbers)>& send);

    // The image of each concept. Rejects unless each is a concept that agrees with every pair.
    Numbers images(const Numbers& space, const Map& map);

private:
    Numbers proposed_images(const Numbers& space, const Map& map);
    void add_changes(const Numbers& space, std::vector<std::uint64_t>& sums);

    const Concepts& concepts_;
    Lines rows_, columns_;
    const RankedRows& ranked_;
    Clock& clock_;
    Tally tally_, image_tally_;
    Marks in_space_, is_partner_;
    std::vector<std::uint64_t> change_;  // to the hash of an image, for each point; zero between uses
};

}  // namespace checker
