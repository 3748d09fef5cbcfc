// Gives each concept a sample of at most k points that tells it from its rivals.
#pragma once

#include <map>

#include "common/dense.hpp"

namespace kernel {

class TeachingSearch {
public:
    // If `recursive`, a concept that has its sample is no longer a rival.
    TeachingSearch(std::shared_ptr<Matrix> matrix, bool recursive) : matrix_(std::move(matrix)), recursive_(recursive) {}

    void prepare() {
        if (dense_.height() == 0) dense_ = Dense(*matrix_, effort);
    }

    // After yes, `lists` has each concept followed by its sample, in the order of teaching.
    // After no, it has one list: concepts that need more than `size` points.
    Answer decide(int size, std::vector<Ids>& lists);

    Effort effort;

private:
    struct Progress {
        std::vector<Ids> taught;
        Ids waiting;
    };

    Answer teach_waiting(Progress& progress, int size);
    bool greedy_sample(int target, const Ids& rivals, int size, Ids& sample);
    Answer exact_sample(int target, const Ids& rivals, Bits allowed, int size, Ids& sample);
    Ids still_agreeing(int target, const Ids& rivals, int point);

    std::shared_ptr<Matrix> matrix_;
    bool recursive_;
    Dense dense_;
    std::map<int, Progress> progress_;  // by size. What was taught within one size is within the next
};

}  // namespace kernel
