#include "physics/scene/soft_body/soft_grid.h"

#include <algorithm>

namespace polhode {
namespace {

/// The speed of sound along an inextensible thread (m/s). Under the weight of 1 m of itself, the
/// thread has a strain of 1e-5.
constexpr double threadSoundSpeed = 1000;

/// The share of an edge's stiffness that the diagonals may take over in a long cell.
constexpr double greatestShearShare = 0.9;

struct GridModuli {
    double shear = 0; ///< G
    double held = 0;  ///< C
};

GridModuli moduliOf(double young, std::size_t dimensions, double slenderness) {
    if (dimensions < 2) {
        return {0, young};
    }
    const double g =
        young * std::min(dimensions == 2 ? 0.375 : 0.4, greatestShearShare / slenderness);
    // Sheets have E = C - G^2 / C, and blocks E = C - 2 G^2 / (C + G).
    return {g, dimensions == 2
                   ? young / 2 + std::sqrt(square(young / 2) + square(g))
                   : (young - g) / 2 + std::sqrt(square((young + g) / 2) + 2 * square(g))};
}

} // namespace

SoftGrid::SoftGrid(const SoftForm& form) {
    if (const auto* cloth = std::get_if<Cloth>(&form)) {
        // With unit thickness, volumes become areas and the modulus is in N/m.
        counts_ = {cloth->nodes[0], 1, cloth->nodes[1]};
        size_ = {cloth->size.x(), 1, cloth->size.y()};
    } else {
        const auto& lattice = std::get<Lattice>(form);
        counts_ = Place(lattice.nodes.data());
        size_ = lattice.size;
    }
    spacing_ = size_.array() / (counts_.array() - 1).max(1).cast<double>();
    for (int axis = 0; axis < 3; ++axis) {
        if (counts_[axis] > 1) {
            axes_.push_back(axis);
        }
    }
}

int SoftGrid::indexOf(const Place& place) const {
    return place.x() + counts_.x() * (place.y() + counts_.y() * place.z());
}

int SoftGrid::cellsBeside(const Place& place, int axis) const {
    return place[axis] > 0 && place[axis] + 1 < counts_[axis] ? 2 : 1;
}

double SoftGrid::slenderness(int axis) const {
    double sum = 0;
    for (const int other : axes_) {
        sum += other != axis ? square(spacing_[axis] / spacing_[other]) : 0;
    }
    return sum;
}

std::vector<SoftGrid::Place> SoftGrid::places() const {
    std::vector<Place> all(counts_.prod());
    for (int i = 0; i < counts_.prod(); ++i) {
        all[i] = {i % counts_.x(), i / counts_.x() % counts_.y(), i / (counts_.x() * counts_.y())};
    }
    return all;
}

std::vector<Vec3> SoftGrid::nodes() const {
    const Vec3 middle = (counts_.array() - 1).cast<double>() / 2;
    std::vector<Vec3> all;
    for (const Place& place : places()) {
        all.emplace_back(spacing_.cwiseProduct(place.cast<double>() - middle));
    }
    return all;
}

void SoftGrid::fill(const SoftBody& body, SoftMesh& mesh) const {
    const double density = body.mass / size_.prod();
    const double corner = density * cellVolume() / (1 << axes_.size());
    for (const Place& p : places()) {
        mesh.masses.push_back(corner * cellsBeside(p, 0) * cellsBeside(p, 1) * cellsBeside(p, 2));
    }
    addSprings(body, mesh);
    addSurface(mesh);
    const double longest = std::holds_alternative<Cloth>(body.form) ? std::max(size_.x(), size_.z())
                                                                    : size_.maxCoeff();
    const double lowestMode = pi * std::sqrt(body.stiffness / density) / (2 * longest);
    mesh.damperTime = 2 * body.dampingRatio / lowestMode;
}

void SoftGrid::addSprings(const SoftBody& body, SoftMesh& mesh) const {
    const auto* cloth = std::get_if<Cloth>(&body.form);
    const bool threaded = cloth != nullptr && cloth->inextensible;
    const GridModuli moduli = moduliOf(
        body.stiffness, axes_.size(),
        std::max({counts_.x() > 1 ? slenderness(0) : 0, counts_.y() > 1 ? slenderness(1) : 0,
                  counts_.z() > 1 ? slenderness(2) : 0}));
    const double share = 2 * cellVolume() / (1 << axes_.size());
    for (const Place& place : places()) {
        for (const int axis : axes_) {
            const Place next = place + Place::Unit(axis);
            if (next[axis] == counts_[axis]) {
                continue;
            }
            const double modulus = threaded ? body.mass / size_.prod() * square(threadSoundSpeed)
                                            : moduli.held - moduli.shear * slenderness(axis);
            const int cells =
                cellsBeside(place, (axis + 1) % 3) * cellsBeside(place, (axis + 2) % 3);
            mesh.springs.push_back({indexOf(place), indexOf(next), 0,
                                    cells * share * modulus / square(spacing_[axis]), threaded});
            for (const int other : axes_) {
                const Place across = Place::Unit(other);
                if (other > axis && place[other] + 1 < counts_[other]) {
                    const double k = cellsBeside(place, 3 - axis - other) * share * moduli.shear *
                                     (1 / square(spacing_[axis]) + 1 / square(spacing_[other]));
                    mesh.springs.push_back({indexOf(place), indexOf(next + across), 0, k});
                    mesh.springs.push_back({indexOf(next), indexOf(place + across), 0, k});
                }
            }
        }
    }
}

// The diagonals alternate, so that the surface folds as easily one way as the other.
void SoftGrid::addFace(int first, int second, int level, SoftMesh& mesh) const {
    for (int j = 0; j + 1 < counts_[second]; ++j) {
        for (int i = 0; i + 1 < counts_[first]; ++i) {
            const auto at = [&](int along, int up) {
                return indexOf((i + along) * Place::Unit(first) + (j + up) * Place::Unit(second) +
                               level * Place::Unit(3 - first - second));
            };
            std::array corners{at(0, 0), at(1, 0), at(1, 1), at(0, 1)};
            std::ranges::rotate(corners, corners.begin() + (i + j) % 2);
            mesh.triangles.push_back({corners[0], corners[1], corners[2]});
            mesh.triangles.push_back({corners[0], corners[2], corners[3]});
        }
    }
}

void SoftGrid::addSurface(SoftMesh& mesh) const {
    mesh.isClosed = axes_.size() == 3;
    if (axes_.size() == 1) {
        for (int i = 1; i < counts_.prod(); ++i) {
            mesh.edges.push_back({i - 1, i});
        }
    } else if (axes_.size() == 2) {
        addFace(axes_[0], axes_[1], 0, mesh);
    }
    for (int axis = 0; mesh.isClosed && axis < 3; ++axis) {
        addFace((axis + 2) % 3, (axis + 1) % 3, 0, mesh);
        addFace((axis + 1) % 3, (axis + 2) % 3, counts_[axis] - 1, mesh);
    }
    for (const NodeTriple& triangle : mesh.triangles) {
        for (std::size_t k = 0; k < 3; ++k) {
            const auto [a, b] = std::minmax(triangle[k], triangle[(k + 1) % 3]);
            mesh.edges.push_back({a, b});
        }
    }
}

} // namespace polhode
