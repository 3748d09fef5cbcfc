#include "common/matrix.hpp"

namespace kernel {

Lists Lists::transposed(int width, Effort& effort) const {
    Storage result(width, entries());
    for (int i = 0; i < size(); ++i) {
        for (int item : (*this)[i]) ++result.starts[item];
        effort.pace(cost::search * ((*this)[i].size() + 1));
    }
    // Each list is filled from its end, which leaves its start behind.
    std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
    for (int i = size() - 1; i >= 0; --i) {
        for (int item : (*this)[i]) result.items[--result.starts[item]] = i;
        effort.pace(cost::search * ((*this)[i].size() + 1));
    }
    return from(std::move(result));
}

Ids Lists::distinct(Effort& effort) const {
    Memo<bool> seen(std::numeric_limits<std::size_t>::max());
    Ids firsts;
    for (int i = 0; i < size(); ++i) {
        Key key;
        for (int item : (*this)[i]) key += Key::of(row_kind, item);
        if (seen.store(key, true)) firsts.push_back(i);
        effort.pace(cost::search * (*this)[i].size() + cost::call);
    }
    return firsts;
}

std::vector<Key> keys_of(KeyKind kind, int count, Effort& effort) {
    std::vector<Key> keys;
    keys.reserve(count);
    for (int i = 0; i < count; ++i) {
        keys.push_back(Key::of(kind, i));
        effort.pace(cost::search);
    }
    return keys;
}

}  // namespace kernel
