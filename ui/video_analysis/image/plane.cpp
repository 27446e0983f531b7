#include "ui/video_analysis/image/plane.h"

namespace polhode::vision {

void soften(Plane& plane) {
    const int columns = plane.columns();
    std::vector<float> above(plane.row(0), plane.row(0) + columns);
    std::vector<float> sums(columns + 2);
    for (int y = 0; y < plane.rows(); ++y) {
        float* row = plane.row(y);
        const float* below = plane.row(std::min(y + 1, plane.rows() - 1));
        for (int x = 0; x < columns; ++x) {
            sums[x + 1] = above[x] + 2 * row[x] + below[x];
            above[x] = row[x];
        }
        sums.front() = sums[1];
        sums.back() = sums[columns];
        for (int x = 0; x < columns; ++x) {
            row[x] = (sums[x] + 2 * sums[x + 1] + sums[x + 2]) / 16;
        }
    }
}

Plane halved(const Plane& plane) {
    Plane half(plane.columns() / 2, plane.rows() / 2);
    for (int y = 0; y < half.rows(); ++y) {
        for (int x = 0; x < half.columns(); ++x) {
            half(x, y) = (plane(2 * x, 2 * y) + plane(2 * x + 1, 2 * y) + plane(2 * x, 2 * y + 1) +
                          plane(2 * x + 1, 2 * y + 1)) /
                         4;
        }
    }
    return half;
}

double vertexOf(double before, double middle, double after) {
    const double bend = 2 * middle - before - after;
    return bend > 0 ? std::clamp((after - before) / (2 * bend), -0.5, 0.5) : 0;
}

Peak peakOf(const Plane& plane) {
    const float* first = plane.row(0);
    const auto index = static_cast<int>(std::max_element(first, first + plane.size()) - first);
    const int x = index % plane.columns();
    const int y = index / plane.columns();
    Peak peak{Vec2(x, y), plane[index]};
    if (x > 0 && x + 1 < plane.columns()) {
        peak.place.x() += vertexOf(plane(x - 1, y), peak.height, plane(x + 1, y));
    }
    if (y > 0 && y + 1 < plane.rows()) {
        peak.place.y() += vertexOf(plane(x, y - 1), peak.height, plane(x, y + 1));
    }
    return peak;
}

} // namespace polhode::vision
