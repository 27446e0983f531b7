#include "physics/scene/soft_body/soft_nodes.h"

#include "physics/core/quantity.h"
#include "physics/core/variants.h"
#include "physics/scene/soft_body/soft_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

using GridPlace = Eigen::Array3i;

constexpr int starterClothNodes = 16;
constexpr int starterRingNodes = 24;
constexpr int starterLatticeNodes = 5;

/// A smaller weight comes from the rounding of a place that was meant to be on a node.
constexpr double negligibleWeight = 1e-6;

/// Node counts along x, y and z. For a ring: (rim nodes, 0, 0).
GridPlace countsOf(const SoftForm& form) {
    return std::visit(Overloaded{
                          [](const Cloth& c) { return GridPlace(c.nodes[0], 1, c.nodes[1]); },
                          [](const SoftRing& r) { return GridPlace(r.nodes, 0, 0); },
                          [](const Lattice& l) { return GridPlace(l.nodes.data()); },
                      },
                      form);
}

GridPlace gridPlaceOf(const GridPlace& counts, int node) {
    return {node % counts.x(), node / counts.x() % counts.y(), node / (counts.x() * counts.y())};
}

/// Where a node lies within the form's bounds, each way from -1 to 1.
Vec3 relativePlaceOf(const SoftForm& form, int node) {
    if (const auto* ring = std::get_if<SoftRing>(&form)) {
        const double angle = 2 * pi * node / ring->nodes;
        return node == ring->nodes ? Vec3(0, 0, 0) : Vec3(math::cos(angle), 0, math::sin(angle));
    }
    const GridPlace counts = countsOf(form);
    return (2 * gridPlaceOf(counts, node) - (counts - 1)).cast<double>() /
           (counts - 1).max(1).cast<double>();
}

int nodeNearest(const SoftForm& form, const Vec3& place) {
    if (const auto* ring = std::get_if<SoftRing>(&form)) {
        const double turns = 1 + math::atan2(place.z(), place.x()) / (2 * pi);
        return math::hypot(place.x(), place.z()) < 0.5
                   ? ring->nodes
                   : static_cast<int>(std::lround(turns * ring->nodes) % ring->nodes);
    }
    const GridPlace counts = countsOf(form);
    const GridPlace at =
        ((place.array() + 1) / 2 * (counts - 1).cast<double>()).round().cast<int>();
    return at.x() + counts.x() * (at.y() + counts.y() * at.z());
}

Vec3 restPlaceOf(const SoftForm& form, int node) {
    return relativePlaceOf(form, node).cwiseProduct(sizeOfForm(form)) / 2;
}

/// Barycentric, in the sector between the hub and two nodes of the rim.
SoftPoint pointInRing(const SoftRing& ring, const Vec3& place) {
    const double sector = 2 * pi / ring.nodes;
    const double angle = 2 * pi + math::atan2(place.z(), place.x());
    const int first = static_cast<int>(angle / sector);
    const double beyond = angle - first * sector;
    Vec2 rim = math::hypot(place.x(), place.z()) / (ring.radius * math::sin(sector)) *
               Vec2(math::sin(sector - beyond), math::sin(beyond));
    rim /= std::max(rim.sum(), 1.0);
    return {{first % ring.nodes, rim[0]},
            {(first + 1) % ring.nodes, rim[1]},
            {ring.nodes, 1 - rim.sum()}};
}

/// Trilinear, in a cell of the grid.
SoftPoint pointInGrid(const SoftForm& form, const Vec3& place) {
    const GridPlace counts = countsOf(form);
    const Vec3 size = sizeOfForm(form);
    SoftPoint point{{0, 1}};
    for (int axis = 0, stride = 1; axis < 3; stride *= counts[axis++]) {
        if (const int cells = counts[axis] - 1; cells > 0) {
            const double along = cells * std::clamp(place[axis] / size[axis] + 0.5, 0.0, 1.0);
            const int cell = std::min(static_cast<int>(along), cells - 1);
            for (const auto& [node, weight] : std::exchange(point, {})) {
                point.push_back({node + cell * stride, weight * (cell + 1 - along)});
                point.push_back({node + (cell + 1) * stride, weight * (along - cell)});
            }
        }
    }
    return point;
}

/// Its width and height.
Vec2 spanOf(const SoftForm& form) {
    const Vec3 size = sizeOfForm(form);
    return {size.x(), size.z()};
}

/// The factor f in the lowest angular frequency, sqrt(f stiffness / mass).
double frequencyFactorOf(const SoftForm& form) {
    const auto ofGrid = [](const auto& size) {
        return size.prod() * square(pi / (2 * size.maxCoeff()));
    };
    return std::visit(Overloaded{
                          [](const SoftRing&) { return 1.0; },
                          [&](const Cloth& cloth) { return ofGrid(cloth.size); },
                          [&](const Lattice& lattice) { return ofGrid(lattice.size); },
                      },
                      form);
}

} // namespace

Vec3 sizeOfForm(const SoftForm& form) {
    return std::visit(
        Overloaded{
            [](const Cloth& cloth) { return Vec3(cloth.size.x(), 0, cloth.size.y()); },
            [](const SoftRing& ring) { return Vec3(2 * ring.radius, 0, 2 * ring.radius); },
            [](const Lattice& lattice) { return lattice.size; },
        },
        form);
}

bool haveSameNodes(const SoftForm& first, const SoftForm& second) {
    return haveSameType(first, second) && (countsOf(first) == countsOf(second)).all();
}

bool springJoins(const SoftForm& form, const NodePair& pair) {
    const auto [a, b] = std::minmax(pair[0], pair[1]);
    if (a < 0 || a == b || std::cmp_greater_equal(b, nodeCount(form))) {
        return false;
    }
    if (const auto* ring = std::get_if<SoftRing>(&form)) {
        return b == ring->nodes || b - a == 1 || b - a == ring->nodes - 1;
    }
    const GridPlace counts = countsOf(form);
    const GridPlace apart = (gridPlaceOf(counts, a) - gridPlaceOf(counts, b)).abs();
    return apart.maxCoeff() == 1 && apart.sum() <= 2;
}

SoftPoint softPointAt(const SoftForm& form, const Vec3& place) {
    const auto* ring = std::get_if<SoftRing>(&form);
    SoftPoint point = ring != nullptr ? pointInRing(*ring, place) : pointInGrid(form, place);
    std::erase_if(point, [](const NodeWeight& part) { return part.weight < negligibleWeight; });
    double sum = 0;
    for (const NodeWeight& part : point) {
        sum += part.weight;
    }
    for (NodeWeight& part : point) {
        part.weight /= sum;
    }
    return point;
}

Vec3 startOfPoint(const SoftBody& body, const Vec3& place) {
    const bool deformed = body.nodePositions.size() == nodeCount(body.form);
    Vec3 start = Vec3::Zero();
    for (const auto& [node, weight] : softPointAt(body.form, place)) {
        start += weight * (deformed ? body.nodePositions[node] : restPlaceOf(body.form, node));
    }
    return start;
}

Vec3 pointStartingAt(const SoftBody& body, const Vec3& start) {
    if (body.nodePositions.size() != nodeCount(body.form)) {
        return start;
    }
    const auto nearest = std::ranges::min_element(
        body.nodePositions, {}, [&](const Vec3& node) { return (node - start).squaredNorm(); });
    return restPlaceOf(body.form, static_cast<int>(nearest - body.nodePositions.begin()));
}

void changeNodes(SoftBody& body, const SoftForm& form) {
    const SoftForm before = std::exchange(body.form, form);
    if (haveSameNodes(before, form)) {
        return;
    }
    if (auto* pins = std::get_if<std::vector<int>>(&body.pinned)) {
        for (int& pin : *pins) {
            // One that was out of range is left for validation to judge.
            if (pin >= 0 && std::cmp_less(pin, nodeCount(before))) {
                pin = nodeNearest(form, relativePlaceOf(before, pin));
            }
        }
        body.pinned = pinnedNodes(body);
    }
    body.cuts.clear();
    body.nodePositions.clear();
    body.nodeVelocities.clear();
}

void changeSoftType(SoftBody& body, const SoftForm& type) {
    if (nodeCount(body.form) == 0) { // it is still being read
        body.form = type;
        return;
    }
    const Vec2 span = spanOf(body.form);
    const SoftForm form = std::visit(
        Overloaded{
            [&](const Cloth&) -> SoftForm {
                return Cloth{span, {starterClothNodes, starterClothNodes}};
            },
            [&](const SoftRing&) -> SoftForm {
                return SoftRing{span.maxCoeff() / 2, starterRingNodes};
            },
            [&](const Lattice&) -> SoftForm {
                return Lattice{{span.x(), span.minCoeff(), span.y()},
                               {starterLatticeNodes, starterLatticeNodes, starterLatticeNodes}};
            },
        },
        type);
    body.stiffness = withSignificantDigits(
        body.stiffness * frequencyFactorOf(body.form) / frequencyFactorOf(form), 2);
    changeNodes(body, form);
}

std::vector<std::string> lossesWithNodes(const Scene& before, const Scene& after) {
    std::vector<std::string> losses;
    for (const SoftBody& was : before.softBodies) {
        const SoftBody* now = findById(after.softBodies, was.id);
        if (now == nullptr || haveSameNodes(was.form, now->form)) {
            continue;
        }
        if (!was.cuts.empty()) {
            losses.push_back(fmt::format("{} has other nodes now, so its cuts are gone", was.name));
        }
        if (!was.nodePositions.empty() || !was.nodeVelocities.empty()) {
            losses.push_back(
                fmt::format("{} has other nodes now, so its deformed start is gone", was.name));
        }
    }
    return losses;
}

} // namespace polhode
