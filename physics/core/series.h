#pragma once

#include <cstddef>
#include <vector>

namespace polhode {

/// Points of a curve in SI units, all finite. `x` is usually time, and need not be in order.
struct Series {
    std::vector<double> x;
    std::vector<double> y;

    std::size_t size() const { return x.size(); }
    bool empty() const { return x.empty(); }
    void add(double at, double value) {
        x.push_back(at);
        y.push_back(value);
    }
    bool operator==(const Series&) const = default;
};

/// The points with `from` <= x <= `until`, in order of x.
Series within(const Series& series, double from, double until);

} // namespace polhode
