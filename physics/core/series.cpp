#include "physics/core/series.h"

#include <algorithm>

namespace polhode {

Series within(const Series& series, double from, double until) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < series.size(); ++i) {
        if (series.x[i] >= from && series.x[i] <= until) {
            kept.push_back(i);
        }
    }
    if (!std::ranges::is_sorted(series.x)) {
        std::ranges::stable_sort(kept, {}, [&](std::size_t i) { return series.x[i]; });
    }
    Series part;
    for (const std::size_t i : kept) {
        part.add(series.x[i], series.y[i]);
    }
    return part;
}

} // namespace polhode
