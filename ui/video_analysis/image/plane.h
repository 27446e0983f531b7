#pragma once

#include "physics/core/math.h"

#include <algorithm>
#include <vector>

namespace polhode::vision {

/// A small picture with one number in each cell. The centre of cell (x, y) is at just (x, y).
class Plane {
public:
    /// `addCorrelation` works in blocks of this size, so a plane has spare cells past its end.
    static constexpr int blockColumns = 8;
    static constexpr int blockRows = 4;

    Plane() = default;
    Plane(int columns, int rows, float value = 0)
        : columns_(columns), rows_(rows),
          cells_(static_cast<std::size_t>(columns) * (rows + blockRows) + blockColumns, value) {}

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    int size() const { return columns_ * rows_; }

    float* row(int y) { return cells_.data() + static_cast<std::ptrdiff_t>(y) * columns_; }
    const float* row(int y) const {
        return cells_.data() + static_cast<std::ptrdiff_t>(y) * columns_;
    }
    float& operator[](int index) { return cells_[index]; }
    float operator[](int index) const { return cells_[index]; }
    float& operator()(int x, int y) { return row(y)[x]; }
    float operator()(int x, int y) const { return row(y)[x]; }

    /// A place among the cells, for bilinear interpolation in any plane of this size.
    struct Place {
        int index;
        float right;
        float down;
    };

    /// Beyond the plane, its edge is repeated.
    Place place(float x, float y) const {
        x = std::clamp(x, 0.0F, static_cast<float>(columns_ - 1));
        y = std::clamp(y, 0.0F, static_cast<float>(rows_ - 1));
        const auto left = static_cast<int>(x);
        const auto top = static_cast<int>(y);
        return {top * columns_ + left, x - static_cast<float>(left), y - static_cast<float>(top)};
    }

    float at(const Place& place) const {
        const float* upper = cells_.data() + place.index;
        const float* lower = upper + columns_;
        const float above = upper[0] + place.right * (upper[1] - upper[0]);
        const float below = lower[0] + place.right * (lower[1] - lower[0]);
        return above + place.down * (below - above);
    }

private:
    int columns_ = 0;
    int rows_ = 0;
    std::vector<float> cells_;
};

/// Smooths by (1 2 1) / 4 each way, which is near a Gaussian of 0.7 cells.
void soften(Plane& plane);

/// The means of blocks of two by two.
Plane halved(const Plane& plane);

struct Peak {
    Vec2 place = Vec2::Zero();
    float height = 0;
};

/// The highest cell, with its place refined by a parabola each way.
Peak peakOf(const Plane& plane);

/// Where the parabola through three even samples peaks, from the middle one, within half a step.
double vertexOf(double before, double middle, double after);

} // namespace polhode::vision
